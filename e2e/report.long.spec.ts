import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopbackGemini, says } from '@heldout/gemini/testing';
import { jsonLines } from './support/api';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';

const MARKUP = '<img src=x onerror=alert(1)> | [a](http://b) 7';

let api, gemini;
beforeAll(async () => {
  gemini = await loopbackGemini();
  ({ api } = await serve());
});
afterAll(() => gemini.close());

const cli = (...args) =>
  heldout(args, { env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token, ...gemini.env } });
const newArena = () => api.arena({ policy: { maxCases: 1000, margin: 0.1 }, config: { typicalMs: 0.2 } });
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** What each named number of an entry must be, worked out here from the export alone. */
function recompute(entries, seq, name) {
  const { body, details, evidence, hash } = entries[seq];
  const steps = entries.filter((entry) => entry.body.claim === (body.claim ?? hash));
  const [one, other] = body.sides?.challenger ? ['challenger', 'champion'] : ['treatment', 'control'];
  const meanIn = (cases, a, b) =>
    sum(cases.map(({ sides }) => sides[a].metrics.quality - sides[b].metrics.quality)) / cases.length;
  const trials = steps.filter(({ kind }) => kind === 'verdict');
  const observed = () => meanIn(trials[0].evidence, 'treatment', 'control');
  const pilot = steps.find(({ kind }) => kind === 'design')?.body.pilot;
  const crps = () => {
    // The integral of the squared gap between the forecast's distribution and the step at the outcome.
    const [z, step] = [(observed() - body.mean) / body.sd, 1e-4];
    let [cdf, total] = [0, 0];
    for (let x = -12; x < 12; x += step) {
      cdf += (step * Math.exp(-((x + step / 2) ** 2) / 2)) / Math.sqrt(2 * Math.PI);
      total += step * (cdf - Number(x + step >= z)) ** 2;
    }
    return total * body.sd;
  };
  const ways = {
    ...{ seq: () => seq, cases: () => evidence.length, mean: () => meanIn(evidence, one, other), crps },
    // The verifier has replayed these bets from the evidence.
    ...{ low: () => details.gain.low, high: () => details.gain.high },
    smallestEffect: () => body.question.smallestEffect,
    confidence: () => body.confidence.probability,
    brier: () => (body.probability - Number(observed() >= 0.1)) ** 2,
    evaluations: () => 2 * sum([pilot?.cases ?? 0, ...trials.map((trial) => trial.evidence.length)]),
    cpuMs: () => sum([pilot?.cpuMs ?? 0, ...trials.map((trial) => trial.details.cpuMs)]),
    tokens: () => sum([body, ...steps.map((entry) => entry.body)].map(({ tokens = 0 }) => tokens)),
  };
  return ways[name] ? ways[name]() : body[name];
}

it('writes a report whose every number is recomputed from the export, and notices drift', async () => {
  const arena = await newArena();
  const claim = (...args) => cli('claim', arena.name, '--set', 'noise=0.1', ...args);
  const ended = await Promise.all([
    claim('--set', 'level=0.6', '--forecast', '0.8,0.25,0.05', '--name', MARKUP),
    claim('--set', 'level=0.06', '--no-replicate'),
    claim('--set', 'level=0.6', '--cases', '5'),
  ]);
  expect(ended.map(({ code, stdout }) => [code, /^[\w-]+/.exec(stdout)[0]])).toEqual([
    [0, 'SUPPORTED'],
    [10, 'REFUTED'],
    [11, 'BLOCKED'],
  ]);
  expect(await cli('claim', arena.name)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--control'),
  });
  expect((await claim('--cases', '5', '--dry-run')).code).toBe(11);
  expect((await cli('replicate', (await arena.judge({ level: 0.9 })).id)).stdout).toContain('the promotion');

  const [out, file] = [scratchFolder(), join(scratchFolder(), 'ledger.jsonl')];
  await cli('report', arena.name, '--out', out);
  writeFileSync(file, await api.get(`${arena.path}/export`));
  const entries = jsonLines(readFileSync(file, 'utf8')).filter(({ type }) => type === 'entry');
  const [html, markdown] = ['report.html', 'report.md'].map((name) => readFileSync(join(out, name), 'utf8'));
  const prose = html.slice(html.indexOf('<body>'), html.indexOf('<h2>Entries'));
  const link = /<a href="#entry-(\d+)" title="(\w+)">([^<]+)<\/a>/g;
  const numbers = [...prose.matchAll(link)];

  expect(numbers.length).toBeGreaterThan(45);
  for (const [, seq, name, shown] of numbers) {
    const expected = recompute(entries, Number(seq), name);
    const rounding = ['probability', 'brier', 'power'].includes(name) ? 1e-4 : 1e-3 * Math.abs(expected);
    expect([name, Math.abs(shown - expected) <= rounding]).toEqual([name, true]);
    expect(html).toContain(`id="entry-${seq}"`);
    expect(markdown).toContain(`[${shown}](#entry-${seq} "${name}")`);
  }
  expect(prose.replace(link, '').replace(/<q>.*?<\/q>|<[^>]+>|&#\d+;/g, '')).not.toMatch(/\d/);
  expect(html).not.toContain('<img');
  expect(markdown.replace(/^ {4}.*/gm, '')).not.toMatch(/(?<!\\)<img|\[a\]/);
  expect(markdown.match(/^### \w+/gm).sort()).toEqual([
    '### Blocked',
    '### Refuted',
    '### Supported',
    '### Supported',
  ]);
  expect(markdown).toContain('**Replicates:** The promotion in entry');

  writeFileSync(join(out, 'report.md'), markdown.replaceAll('\n', '\r\n'));
  expect((await cli('report', '--from', file, '--out', out, '--check')).code).toBe(0);
  writeFileSync(join(out, 'report.html'), html.replace('Refuted:', 'Supported:'));
  expect(await cli('report', arena.name, '--out', out, '--check')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('report.html has drifted'),
  });
});

it('shows a check as promoted once it is, and links the entry', async () => {
  const [arena, out] = [await newArena(), scratchFolder()];
  const pass = await arena.receiptOf(await arena.check({ level: 0.9 }));
  await arena.receiptOf(await arena.check({ level: 0.8 }));
  const written = async () => {
    await cli('report', arena.name, '--out', out);
    return readFileSync(join(out, 'report.md'), 'utf8');
  };
  const verdictsIn = (markdown) => markdown.match(/^\| \[.*/gm).map((row) => row.split(' | ')[2]);
  expect(verdictsIn(await written())).toEqual(['passed', 'passed']);

  const { seq } = (await api.post(`/v1/receipts/${pass.id}/promote`)).entry;

  expect((await cli('report', arena.name, '--out', out, '--check')).code).toBe(1);
  const markdown = await written();
  expect(verdictsIn(markdown)).toEqual([
    `promoted in entry [${seq}](#entry-${seq} "seq"), after its check passed`,
    'passed',
  ]);
  expect(markdown).toContain(`<a id="entry-${seq}"></a>**${seq}: promotion`);
});

it('lets Gemini play the roles, sends a numeral back, and computes a role that it cannot fill', async () => {
  const arena = await newArena();
  const doubt = {
    check: 'luck',
    severity: 'critical',
    message: 'One run.',
    settledBy: 'replication',
    test: 'Run it again.',
  };
  const words = {
    statement: 'It helps.',
    refutation: 'It harms.',
    metric: 'quality',
    direction: 'up',
    smallestEffect: 0.1,
  };
  gemini.respond = ({ input }) => {
    if (typeof input.question === 'string')
      return says({
        ...words,
        probability: 0.6,
        changes: [{ knob: input.rejected ? 'level' : 'levle', value: '0.7' }],
      });
    if (input.usualMaxCases) return says({ maxCases: 400, probability: 0.9 });
    return says(input.analysis ? { objections: [doubt] } : { summary: 'It gains 40 points.' });
  };

  const roles = ['--gemini', 'theorist,designer,analyst,skeptic', '--question', 'Does a higher level help?'];
  const { code, stdout, stderr } = await cli('claim', arena.name, ...roles, '--json');

  const claim = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(claim).toMatchObject({
    ...{
      statement: 'It helps.',
      design: { maxCases: 400 },
      forecasts: [{ role: 'theorist' }, { role: 'designer' }],
    },
    ...{
      objections: [{ check: 'luck', resolution: { evidence: claim.replications[0].entry } }],
      review: { standing: 'accepted' },
    },
  });
  expect(stderr).toContain('The analyst is computed instead. summary holds the numeral "40"');
  expect(claim.costs.tokens).toBeGreaterThan(0);
  expect(gemini.requests).toHaveLength(2 + 1 + 3 + 1);
  expect(gemini.requests.map(({ raw }) => raw).join()).not.toMatch(/[0-9a-f]{64}/);
});
