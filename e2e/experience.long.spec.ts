import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { heldout, scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';

let api, arena;

const envOf = ({ url, token }, more) => ({ env: { HELDOUT_URL: url, HELDOUT_TOKEN: token, ...more } });
const cli = (...args) => heldout(args, envOf(api));
const git = (folder, ...args) =>
  execFileSync('git', ['-c', 'user.name=user', '-c', 'user.email=user@localhost', ...args], {
    cwd: folder,
    encoding: 'utf8',
  }).trim();
const json = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => !path.startsWith('.git') && statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), 'latin1')]),
  );

beforeAll(async () => {
  ({ api } = await serve());
  arena = await api.arena({ policy: { rule: 'frontier' }, config: { deterministic: true } });
  await api.ended((await api.get(`${arena.path}/proposals`)).items[0]);
});

it('submits from a named parent, tells how it fared, and exits by its place', async () => {
  await arena.judge(
    { level: 0.6, latency: 2 },
    { name: '=slow', files: { '.gitattributes': 'a', '../up.txt': 'b', 'notes.txt': 'c' } },
  );
  const [better, unfit] = await Promise.all([
    cli(
      'submit',
      arena.name,
      '--parent',
      '=slow',
      '--set',
      'level=0.9',
      '--axis',
      'level',
      '--expect',
      'quality=up:50%',
      '--expect',
      'latency=down',
    ),
    cli('submit', arena.name, '--set', 'feasible=false'),
  ]);

  expect([better.code, unfit.code]).toEqual([0, 10]);
  expect(better.stdout).toMatch(
    /^FRONTIER.*0\.6 → 0\.9 \(\+50%\).*displaced.*quality up by 50%: confirmed.*latency down: inconclusive/s,
  );
  expect(unfit.stdout).toMatch(/^INFEASIBLE/);
  expect((await api.get(`${arena.path}/calibration`)).byAxis).toMatchObject([
    { name: 'level', confirmed: 1, inconclusive: 1, hitRate: 1 },
  ]);
});

it('derives the same lineage from an export as the gate gives in pages', async () => {
  const file = join(scratchFolder(), 'ledger.jsonl');
  writeFileSync(file, await api.get(`${arena.path}/export`));
  const [served, derived, released] = await Promise.all([
    cli('lineage', arena.name, '--json'),
    cli('lineage', '--from', file, '--json'),
    cli('lineage', '--from', resolve('e2e/fixtures/ledger-v1.jsonl')),
  ]);
  const first = await api.get(`${arena.path}/lineage?limit=3`);
  const second = await api.get(`${arena.path}/lineage?limit=3&cursor=${first.next}`);

  expect(derived.stdout).toBe(served.stdout);
  expect([[...first.nodes, ...second.nodes], second.next]).toEqual([JSON.parse(served.stdout).nodes, null]);
  expect(released.stdout).toMatch(/^● #0 .* first champion.*samples_per_arm: 2000 → 200/s);
});

it('keeps a folder that equals one rebuilt at once, commits and all, and leaves what is the user’s alone', async () => {
  const [stepwise, atOnce, home] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeFileSync(join(home, '.gitconfig'), `[commit]\ngpgsign = true\n[core]\nhooksPath = ${home}\n`);
  writeFileSync(join(home, 'reference-transaction'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const watcher = startHeldout(
    ['experience', arena.name, stepwise, '--git', '--watch'],
    envOf(api, { HOME: home }),
  );
  await watcher.printed(/holds 4 receipts/);
  const [before, markBefore] = [
    git(stepwise, 'rev-parse', 'HEAD'),
    readFileSync(join(stepwise, 'record.json')),
  ];
  writeFileSync(join(stepwise, 'mine.md'), 'my notes');
  git(stepwise, 'add', 'mine.md');
  await arena.judge({ misbehaviour: 'throw', misbehaveAt: [0] }, { name: 'falls' });
  await watcher.printed(/holds 5 receipts/);
  await watcher.kill();

  // As a run leaves it that is killed among a bundle's files.
  rmSync(join(stepwise, '0005-falls/result.json'));
  writeFileSync(join(stepwise, 'record.json'), markBefore);
  git(stepwise, 'update-ref', 'HEAD', before);
  await Promise.all([stepwise, atOnce].map((folder) => cli('experience', arena.name, folder, '--git')));

  expect(contentsOf(stepwise)).toEqual({ ...contentsOf(atOnce), 'mine.md': 'my notes' });
  expect(git(stepwise, 'rev-list', 'HEAD').split('\n')).toHaveLength(5);
  expect(git(stepwise, 'rev-parse', 'HEAD')).toBe(git(atOnce, 'rev-parse', 'HEAD'));
  expect([git(stepwise, 'status', '--short'), git(atOnce, 'status', '--short')]).toEqual(['A  mine.md', '']);
  git(atOnce, 'fsck', '--strict');

  const files = contentsOf(atOnce);
  const { members, sinceSeq, ...summary } = await api.get(`${arena.path}/frontier`);
  expect(json(atOnce, 'frontier.json')).toMatchObject({
    ...summary,
    members: members.map(({ receiptId, scores }) => ({ receiptId, scores })),
  });
  const { next, ...lineage } = await api.get(`${arena.path}/lineage`);
  expect(json(atOnce, 'kg.json')).toMatchObject(lineage);
  expect(files['results.tsv']).toContain("2\t'=slow\tfrontier\t0.6\t2\t");
  expect(files['0002-slow/files/%2Egitattributes']).toBe('a');
  expect(files['0005-falls/artifacts/failure.txt']).toContain('the puppet fell over');
});

it('hides in the routes and the folder what the policy hides, and refuses folders that are not its own', async () => {
  const secret = await api.arena({ policy: { feedback: 'verdict', rule: 'fixed' } });
  await secret.judge({ level: 0.8765 }, { hypothesis: { expected: { quality: 'up' } } });
  const viewer = await api.withRole('viewer');
  const [own, cluttered, foreign, outer] = [
    scratchFolder(),
    scratchFolder(),
    scratchFolder(),
    scratchFolder(),
  ];
  await heldout(['experience', secret.name, own], envOf(viewer));
  writeFileSync(join(cluttered, 'thesis.tex'), '');
  writeFileSync(
    join(foreign, 'record.json'),
    JSON.stringify({ ...json(own, 'record.json'), head: 'another' }),
  );
  mkdirSync(join(outer, '.git'));

  expect(await viewer.get(`${secret.path}/calibration`)).toMatchObject({ hidden: 1, byObjective: [] });
  expect(await api.get(`${secret.path}/calibration`)).toMatchObject({ hidden: 0, overall: { confirmed: 1 } });
  expect(await viewer.get(`${secret.path}/lineage`)).toMatchObject({
    nodes: [{ seq: 0 }, { verdict: 'promoted', scores: null }],
    edges: [{ changes: null, predictions: [] }],
  });
  expect(json(own, 'frontier.json').champion).toMatchObject({
    strategy: { params: { level: 0.8765 } },
    scores: null,
  });

  const refusals = [
    [[secret.name, own], 'sees fewer scores'],
    [[arena.name, own], 'holds the record of the arena'],
    [[secret.name, cluttered], 'thesis.tex'],
    [[secret.name, foreign], 'does not continue'],
    [[secret.name, join(outer, 'a/b'), '--git'], 'inside the repository'],
  ];
  expect(await Promise.all(refusals.map(([args]) => cli('experience', ...args)))).toMatchObject(
    refusals.map(([, cause]) => ({ code: 2, stderr: expect.stringContaining(cause) })),
  );
  expect([readdirSync(cluttered), existsSync(join(outer, 'a'))]).toEqual([['thesis.tex'], false]);
});

it('shows a heatmap to an agent as an image, and saves the one that practice makes', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${api.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', api.url), { requestInit }));
  const call = (name, given) => client.callTool({ name, arguments: given });
  for (const proposal of (await api.get('/v1/arenas/coldplate/proposals')).items) await api.ended(proposal);
  const { nodes } = (await call('read_lineage', { arena: 'coldplate' })).structuredContent;
  const { artifacts, name } = nodes.find(({ scores }) => scores.pressure_drop > 30);
  const { hash } = artifacts.find((artifact) => artifact.name === 'heatmap.png');
  const [image] = (await call('read_artifact', { hash })).content;
  const failure = (await api.get(`${arena.path}/lineage`)).nodes.at(-1).artifacts[0];
  const { content } = await call('read_artifact', { hash: failure.hash });
  await client.close();
  const folder = scratchFolder();
  const { stdout } = await cli('practice', 'coldplate', '--parent', name, '--artifacts', folder);

  expect(content).toEqual([{ type: 'text', text: expect.stringContaining('the puppet fell over') }]);
  expect(stdout).toContain('Over 1 practice case:');
  expect(image).toEqual({
    type: 'image',
    mimeType: 'image/png',
    data: readFileSync(join(folder, 'heatmap.png'), 'base64'),
  });
});
