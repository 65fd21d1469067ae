import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { casesOf, project } from './support/external';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const TIMEOUT_MS = 6000;
const RIGHT = '{"metrics": {"correct": 1}}';
const scripts = scratchFolder();
const at = (name) => join(scripts, name);

/** A grader that loops over stdin, as most are written. */
function looping(name, body) {
  writeFileSync(
    at(`${name}.cjs`),
    `const fs = require('fs');
    const print = (text) => fs.writeSync(1, text);
    const reply = (value, indent) => print(JSON.stringify(value, null, indent) + '\\n');
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id } = JSON.parse(line).case;
      ${body}
    });`,
  );
  return { command: [process.execPath, at(`${name}.cjs`)], reuse: false, concurrency: 1 };
}

// The task succeeds on even cases, and only then writes its file.
const stale = looping(
  'stale',
  `if (id % 2 === 0) fs.writeFileSync('passed.txt', '');
  reply({ metrics: { correct: fs.existsSync('passed.txt') }, log: 'process ' + process.pid });`,
);

const WAYS_OF_WRITING = {
  dots: `if (id % 2) print('waiting...'); reply({ metrics: { correct: 1 } });`,
  bar: `print('\\r 50%|#  |\\r100%|###|\\x1b[32m${RIGHT}\\x1b[0m\\n');`,
  pretty: `reply({ metrics: { correct: 1 } }, 2);`,
  bom: `print('\\ufeff${RIGHT}\\r\\n');`,
  tally: `reply({ metrics: { correct: 1 }, passed: 3, failed: [0, false, null, []][id], retry: false });`,
  rounding: `reply({ metrics: { correct: (0.1 + 0.1 + 0.1) / 0.3 } });`,
  quoted: `reply({ metrics: { correct: '1.0' } });`,
};

const held = looping(
  'held',
  `fs.appendFileSync(${JSON.stringify(at('asked'))}, '.');
  const waiting = setInterval(() => {
    if (!fs.existsSync(${JSON.stringify(at('released'))})) return;
    clearInterval(waiting);
    print('${RIGHT}\\n');
    fs.writeFileSync(${JSON.stringify(at('answered'))}, '');
  }, 10);`,
);

const service = createServer(async (_, response) => {
  writeFileSync(at('asked'), '.', { flag: 'a' });
  await until('the reply is released', () => existsSync(at('released')));
  response.end(RIGHT, () => writeFileSync(at('answered'), ''));
});

let api, server, home;

beforeAll(async () => {
  await once(service.listen(0, '127.0.0.1'), 'listening');
  const ways = Object.entries(WAYS_OF_WRITING).map(([name, body]) => [name, looping(name, body)]);
  home = project({
    ...Object.fromEntries(ways),
    'dots-kept': { ...looping('dots', WAYS_OF_WRITING.dots), reuse: true },
    stale,
    'stale-kept': { ...stale, reuse: true },
    unscored: looping('unscored', `reply({ metrics: { correct: id === 3 ? null : 1 } });`),
    flagged: looping('flagged', `reply(id === 3 ? { failed: true } : { metrics: { correct: 1 } });`),
    'held-command': { ...held, timeoutMs: TIMEOUT_MS },
    'held-kept': { ...held, timeoutMs: TIMEOUT_MS, reuse: true },
    'held-url': { url: `http://127.0.0.1:${service.address().port}`, timeoutMs: TIMEOUT_MS },
    impatient: {
      command: [process.execPath, '-e', `fs.readFileSync(0); console.log('${RIGHT}')`],
      timeoutMs: 500,
      reuse: true,
    },
  });
  ({ api, server } = await serve({ args: ['--config', home.config] }));
});

afterAll(() => service.close().closeAllConnections());

async function practise(evaluator, cases = 4) {
  const { name } = await home.arena(api, { practiceCases: casesOf(cases), config: { evaluator } });
  const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token };
  const { stdout, stderr } = await heldout(['practice', name, '--seed', 'a'], { env });
  return stdout + stderr;
}

it.each([
  ['stale', 8],
  ['stale-kept', 1],
])("shows no case another's files, with the grader %s", async (evaluator, processes) => {
  const printed = await practise(evaluator, 8);

  expect(printed).toContain('Over 8 practice cases: correct 0.5000.');
  expect(new Set(printed.match(/process \d+/g)).size).toBe(processes);
});

it.each([...Object.keys(WAYS_OF_WRITING), 'dots-kept'])(
  'reads every reply of the grader %s',
  async (name) => {
    expect(await practise(name)).toContain('Over 4 practice cases: correct 1.0000.');
  },
);

it.each(['unscored', 'flagged'])('scores worst the one case that is %s', async (name) => {
  expect(await practise(name)).toContain('Over 4 practice cases: correct 0.7500; 1 failed.');
});

it('names `reuse` when it keeps a grader waiting for end-of-file', async () => {
  expect(await practise('impatient', 1)).toContain('under "reuse: true"');
});

it.each([
  ['held-command', 'during'],
  ['held-command', 'after'],
  ['held-kept', 'after'],
  ['held-url', 'during'],
  ['held-url', 'after'],
])(
  'takes the reply that %s gave %s a pause of serve for longer than the time limit',
  async (evaluator, when) => {
    for (const flag of ['asked', 'released', 'answered']) rmSync(at(flag), { force: true });
    const release = () => writeFileSync(at('released'), '');
    const printed = practise(evaluator, 1);
    await until('the grader is asked', () => existsSync(at('asked')));

    server.signal('SIGSTOP');
    try {
      const limitPassesAt = Date.now() + TIMEOUT_MS;
      if (when === 'during') {
        release();
        await until('the grader has answered', () => existsSync(at('answered')));
      }
      await until('the limit has passed by the clock', () => Date.now() > limitPassesAt);
    } finally {
      server.signal('SIGCONT');
    }
    // Once it answers, its overdue timers have fired.
    await api.get('/v1/arenas');
    release();

    expect(await printed).toContain('Over 1 practice case: correct 1.0000.');
    expect(readFileSync(at('asked'), 'utf8')).toBe('.');
  },
);

it('judges with any of forty evaluators in one `serve`', async () => {
  const many = project(Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`grader-${index}`, {}])));
  const { api } = await serve({ args: ['--config', many.config] });
  const arena = await many.arena(api, {
    config: { evaluator: 'grader-39' },
    policy: { rule: 'fixed', maxCases: 4 },
  });

  expect((await arena.judge({ label: 'twin' })).details.cases).toBe(4);
});

it('tells practice at its first time-out that a grader under `reuse` waits for end-of-file', async () => {
  const command = [process.execPath, '-e', "require('fs').readFileSync(0)"];
  const waiting = project({ grader: { command, timeoutMs: 500 } });
  const { api, server } = await serve({ args: ['--config', waiting.config] });

  const { status, cause } = await (await waiting.arena(api)).sweep({ cases: 1 });

  expect([status, cause]).toEqual(['failed', expect.stringContaining('reuse')]);
  expect(server.stderr).not.toContain('"attempt":2');
});
