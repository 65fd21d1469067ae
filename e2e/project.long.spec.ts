import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Arena } from './support/api';
import { asJsonLines, casesOf, CORRECT, project } from './support/external';
import { heldout, scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const support = (changes = {}) => ({
  name: 'support',
  domain: 'external',
  config: { evaluator: 'grader', cases: 'cases.jsonl', practiceCases: 'dev.jsonl', metrics: [CORRECT] },
  champion: { params: { arena: 'support', skill: 0.3 }, files: { 'prompt.txt': 'Answer briefly.' } },
  policy: { rule: 'fixed', maxCases: 6 },
  ...changes,
});
const home = project({ grader: { concurrency: 2 } }, [support()]);
const write = (name, cases) => writeFileSync(join(home.folder, name), asJsonLines(cases));

let api, arena, run;

beforeAll(async () => {
  write('cases.jsonl', casesOf(6));
  write(
    'dev.jsonl',
    casesOf(4, () => ({ question: 'open to all' })),
  );
  ({ api } = await serve({ args: ['--config', home.config] }));
  arena = new Arena(api, 'support', home.folder);
  run = (...args) =>
    heldout(args, { cwd: home.folder, env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token } });
});

it('has `serve --config` open the arena, which `apply` then finds up to date', async () => {
  const before = await arena.describe();

  expect(await run('apply')).toMatchObject({ code: 0, stdout: 'support: up to date\n', stderr: '' });

  expect(await arena.describe()).toEqual(before);
  expect(before.caseSets).toMatchObject({
    cases: { name: 'cases.jsonl', size: 6 },
    practiceCases: { size: 4 },
  });
});

it('shows each practice case with its score and its log', async () => {
  const { stdout } = await run('practice', 'support', '--set', 'skill=0.5');

  expect(stdout).toMatch(
    /^1\. correct 1\n +\{"id":0,.*\n +output: right at skill 0.5\n +working on .*open to all/,
  );
  expect(stdout).toContain('Over 4 practice cases: correct 0.5000.');
});

it('plans without spending a trial', async () => {
  const { code, stdout } = await run('plan', 'support', '--json');

  expect([code, JSON.parse(stdout).warnings.length > 0, (await arena.describe()).budget.trials]).toEqual([
    0,
    true,
    0,
  ]);
});

it("writes the champion's files, follows a promotion and a rollback, and spares files of others", async () => {
  const out = scratchFolder();
  const read = (name) => existsSync(join(out, name)) && readFileSync(join(out, name), 'utf8');
  writeFileSync(join(out, 'prompt.txt'), 'Mine.');
  expect([(await run('champion', 'support', '--out', out)).code, read('prompt.txt')]).toEqual([2, 'Mine.']);

  const watcher = startHeldout(['champion', 'support', '--out', out, '--watch', '--force'], {
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: (await api.withRole('viewer')).token },
  });
  await watcher.printed(/verified arena entry/);
  const receipt = await arena.judge(
    { skill: 0.9 },
    { files: { 'prompt.txt': 'Think.', 'tools/a.txt': 'A' } },
  );
  await watcher.printed(new RegExp(receipt.id));
  expect([
    read('prompt.txt'),
    read('tools/a.txt'),
    JSON.parse(read('heldout-champion.json')).params.skill,
  ]).toEqual(['Think.', 'A', 0.9]);

  await api.post(`${arena.path}/rollback`);
  await until('it is rolled back', () => read('prompt.txt') === 'Answer briefly.');
  expect(read('tools/a.txt')).toBe(false);
  await watcher.kill();
});

it('has `verify` say that it never runs an evaluator, and ask for --replay of nobody', async () => {
  const verify = async (caller, ...flags) => {
    writeFileSync(join(home.folder, 'ledger.jsonl'), await caller.get(`${arena.path}/export`));
    return (await run('verify', 'ledger.jsonl', ...flags)).stdout;
  };

  const reports = [
    await verify(api),
    await verify(api, '--replay'),
    await verify(await api.withRole('viewer'), '--replay'),
  ];

  for (const report of reports) {
    expect(report).toMatch(/0 of 1 run again.*\n +1 not: an outside evaluator scored them/);
    expect(report).not.toContain('--replay');
  }
  expect(reports[2]).toMatch(/0 of 1 recomputed.*\n +1 not: the arena hides its evidence/);
});

it('changes nothing on a dry run or for a mistake anywhere in the file', async () => {
  const before = await arena.describe();
  const grader = { grader: { version: '2' } };
  write('cases.jsonl', casesOf(8));

  home.declare(grader, [support()]);
  expect((await run('apply', '--dry-run')).stdout).toMatch(
    /would change\n {2}config: evaluatorVersion.*\n {2}cases.jsonl: 8 cases/,
  );
  const guardrails = [{ metric: 'correct', slice: 'Chat', maxDrop: 0.1 }];
  home.declare(grader, [support(), support({ name: 'second', policy: { guardrails } })]);
  expect(await run('apply')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/line \d+: .*no slice "Chat"/),
  });
  home.declare(grader, [support(), support({ name: 'second', policy: { margn: 0 } })]);
  expect(await run('apply')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/line \d+: .*Did you mean "margin"/),
  });

  expect(await arena.describe()).toEqual(before);
});

it('records a new evaluator version and new cases, keeps the champion, and gives no old worker their shards', async () => {
  const { champion, head } = await arena.describe();
  home.declare({ grader: { version: '2' } }, [support({ policy: { maxCases: 8 } })]);

  const { stderr } = await run('apply');

  expect((await arena.kinds()).slice(head.seq + 1)).toEqual(['config', 'config', 'policy']);
  expect(await arena.describe()).toMatchObject({
    champion,
    config: { evaluatorVersion: '2' },
    policy: { maxCases: 8 },
  });
  expect(stderr).toContain('no worker takes shards-external-v1.grader.2');
  expect((await api.verify('support')).ok).toBe(true);
});
