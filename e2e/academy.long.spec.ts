import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fails, loopbackGemini, says } from '@heldout/gemini/testing';
import { finished, scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';

const map = ['@s.1t.2G', '.Ap#Bq##', '...#..##'];
const task = (one, other) => ({ map, rules: [[one], [other]], delays: [false, false] });
const [FIRST, SECOND] = [task(['S1+', 'P1_'], ['S2+']), task(['S1+'], ['S2+', 'P2_'])];
const POOLED = task(['S1+'], ['S2+']);

const cwd = scratchFolder();
let api, arena;

beforeAll(async () => {
  ({ api } = await serve());
  arena = await api.post('/v1/arenas', {
    name: 'short',
    domain: 'mechanism',
    config: { episodes: 4 },
    policy: { rule: 'fixed', guardrails: [] },
  });
});

const run = (args, env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token }) =>
  finished(startHeldout(args, { cwd, env }));
const logIn = (dir) =>
  readFileSync(join(cwd, dir, 'log.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('tells Gemini why its tasks were rejected, and keeps the log when it fails', async () => {
  const replies = [[FIRST, POOLED, { ...SECOND, solution: 'east' }], [SECOND]];
  const gemini = await loopbackGemini((_, turn) =>
    replies[turn] ? says({ tasks: replies[turn] }) : fails(400, 'No more.'),
  );

  const { code } = await run(['academy', '--teacher', 'gemini', '--count', '3', '--out', 'g'], gemini.env);
  gemini.close();

  expect(code).toBe(1);
  expect(logIn('g').map(({ check }) => check)).toEqual([undefined, 'held-out', 'leakage', undefined]);
  const { input, body } = gemini.requests[1];
  expect(input).toMatchObject({
    wanted: 2,
    accepted: [FIRST],
    rejected: [{ task: POOLED }, { check: 'leakage' }],
  });
  expect(input.rejected[0].reason).toContain('family F');
  expect(JSON.stringify(body.systemInstruction)).not.toContain('family F');
});

it("trains on a user's file, and has the gate judge the memory against the fresh student", async () => {
  writeFileSync(
    join(cwd, 'tasks.json'),
    `\uFEFF{"tasks": [\r\n${[FIRST, POOLED].map((each) => JSON.stringify(each)).join(',\r\n')}]}`,
  );
  const args = ['academy', '--tasks', 'tasks.json', '--submit', arena.name];

  const { code, stdout, stderr } = await run([...args, '--json']);

  const { outcome, ...report } = JSON.parse(stdout);
  expect(report).toMatchObject({
    championIsFresh: true,
    rejected: { 'held-out': 1 },
    tasks: [{ episodes: 20 }],
  });
  expect(stderr).toContain('Line 3 is rejected (held-out)');
  expect(code).toBe({ promoted: 0, refused: 10, inconclusive: 11 }[outcome.verdict]);
  expect(outcome.receipt.body.diff.params).toEqual({});
  expect(outcome.strategy.files).toEqual({
    'memory.json': readFileSync(join(cwd, 'academy/memory.json'), 'utf8'),
  });
  expect((await run([...args, '--set', 'probes=9'])).stdout).toContain(
    'The champion is NOT this student fresh',
  );
});

it('replays an episode from the gate, and the same from the saved lifetime', async () => {
  const replayed = await run([
    'replay',
    arena.name,
    '--seed',
    '7',
    '--condition',
    'noisy_obs',
    '--episode',
    '3',
  ]);
  const [, seed] = /^Episode 3 of 4, in case 1 of seed (\S+) \(noisy_obs\)/.exec(replayed.stdout);
  await run(['practice', arena.name, '--seed', seed, '--cases', '1', '--artifacts', 'saved']);
  const saved = await run(['replay', 'saved/lifetime.json', '--episode', '3'], {});

  expect(replayed.stdout).toMatch(/Step 0 of \d+: start\n {2}\. # \. # t # G.*misread as/s);
  expect(replayed.stdout).toContain('hypothesis');
  expect(saved.stdout.split('\n').slice(1)).toEqual(replayed.stdout.split('\n').slice(1));
  expect(await run(['replay', 'tasks.json'], {})).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a recorded lifetime'),
  });
});
