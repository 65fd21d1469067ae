import { readdirSync, readFileSync } from 'node:fs';
import { callOf, cleanUp, folderWith, open } from '../testing/fixtures';
import { metricsOf, newNote, openScript } from '../testing/scripts';

afterEach(cleanUp);

const openKept = (script: string, fields = {}) => openScript(script, { reuse: true, ...fields });
const namingReuse = (kind: string) => ({ kind, summary: expect.stringContaining('"reuse: true"') });

it('keeps a process only for the same scope and strategy', async () => {
  const evaluator = openKept('for (;;) score(next())');
  const { pid } = await metricsOf(evaluator);

  const others = await Promise.all([
    metricsOf(evaluator, callOf({ scope: 'practice' })),
    metricsOf(evaluator, callOf({ strategy: { params: { a: 1 }, files: {} } })),
    metricsOf(evaluator, callOf({ strategy: { params: {}, files: { a: '' } } })),
  ]);

  expect(others.map((metrics) => metrics.pid)).not.toContain(pid);
  expect(await metricsOf(evaluator, callOf({ seed: 2 }))).toEqual({ pid, seed: 2 });
});

it('lets a shell loop over /dev/stdin', async () => {
  const loop = `while read -r line; do printf '{"metrics":{"pid":%s,"call":%s}}\\n' $$ "$line"; done < /dev/stdin`;
  const evaluator = open({ command: ['sh', '-c', loop], reuse: true });
  const { pid } = await metricsOf(evaluator);

  expect(await metricsOf(evaluator, callOf({ seed: 2 }))).toMatchObject({ pid, call: { seed: 2 } });
});

it.each([0, 1])('never draws again when a used process exits with code %d on a case', async (code) => {
  const NOTE = newNote();
  const evaluator = openKept(
    `for (;;) {
      const call = next();
      fs.appendFileSync(process.env.NOTE, String(call.seed));
      if (call.seed === 3) process.exit(${code});
      score(call);
    }`,
    { env: { NOTE } },
  );
  for (const seed of [1, 2]) await metricsOf(evaluator, callOf({ seed }));

  expect(await evaluator.call(callOf({ seed: 3 }))).toMatchObject({ kind: 'crashed' });
  expect(readFileSync(NOTE, 'utf8')).toBe('123');
});

describe('between calls', () => {
  const files = { 'a.txt': 'A', 'gone.txt': 'G', 'lib/b.txt': 'B', 'other/c.txt': 'C' };
  const call = callOf({ strategy: { params: {}, files } });
  const LIST = `const list = (folder) => Object.fromEntries(fs.readdirSync(folder, { recursive: true }).map((name) => {
    const path = folder + '/' + name;
    return [name, fs.lstatSync(path).isFile() ? fs.readFileSync(path, 'utf8') : null];
  }));`;

  it("restores exactly the strategy's files under the process's feet, and follows no link", async () => {
    const OUTSIDE = folderWith({ 'mine.txt': 'Mine.' });
    const evaluator = openKept(
      `${LIST} process.chdir('lib');
      for (;;) {
        const call = next();
        const found = list('..');
        fs.writeFileSync('../a.txt', 'changed');
        fs.rmSync('../gone.txt');
        fs.mkdirSync('new/deep', { recursive: true });
        fs.rmSync('../other', { recursive: true });
        fs.symlinkSync(process.env.OUTSIDE, '../other');
        fs.rmSync('b.txt');
        fs.symlinkSync(process.env.OUTSIDE + '/mine.txt', 'b.txt');
        score(call, { found });
      }`,
      { env: { OUTSIDE } },
    );
    const { pid } = await metricsOf(evaluator, call);

    expect(await metricsOf(evaluator, call)).toEqual({
      pid,
      seed: 1,
      found: { ...files, lib: null, other: null },
    });
    expect(readdirSync(OUTSIDE)).toEqual(['mine.txt']);
    expect(readFileSync(`${OUTSIDE}/mine.txt`, 'utf8')).toBe('Mine.');
  });

  it("empties HOME and TMPDIR, but for the cache and the process's own temporary folder", async () => {
    const evaluator = openKept(`${LIST} const { HOME, TMPDIR } = process.env;
      const own = fs.mkdtempSync(TMPDIR + '/own');
      fs.mkdirSync(HOME + '/.cache');
      fs.writeFileSync(HOME + '/.cache/model', 'weights');
      for (;;) {
        const call = next();
        const found = { home: list(HOME), tmp: Object.keys(list(TMPDIR)), beside: fs.existsSync('../result') };
        for (const folder of [HOME, TMPDIR, own, '..']) fs.writeFileSync(folder + '/result', '');
        fs.mkdirSync(TMPDIR + '/out', { mode: 0o755 });
        if (call.seed > 1) fs.mkdtempSync(TMPDIR + '/later');
        score(call, found);
      }`);
    const { pid } = await metricsOf(evaluator);
    await metricsOf(evaluator, callOf({ seed: 2 }));

    expect(await metricsOf(evaluator)).toEqual({
      pid,
      seed: 1,
      home: { '.cache': null, '.cache/model': 'weights' },
      tmp: [expect.stringMatching(/^own\w+$/)],
      beside: false,
    });
  });

  it('replaces a process that moved its working folder', async () => {
    const evaluator = openKept(`const work = process.cwd();
      for (;;) {
        const call = next();
        const text = fs.readFileSync('a.txt', 'utf8');
        fs.renameSync(work, work + '-old');
        fs.mkdirSync(work);
        score(call, { text });
      }`);
    await metricsOf(evaluator, call);

    expect(await metricsOf(evaluator, call)).toMatchObject({ text: 'A' });
  });
});

describe('a command that does not suit it', () => {
  it.each([
    ['exits at once', 'score(next())'],
    ['exits late and badly', 'score(next()); block(50); process.exit(3)'],
    ['prints dots first', `for (;;) { const call = next(); fs.writeSync(1, '...'); score(call); }`],
    ['spreads its reply over lines', 'for (;;) console.log(JSON.stringify({ metrics: next() }, null, 2))'],
    ['ends no line', 'for (;;) fs.writeSync(1, JSON.stringify({ metrics: next() }))'],
  ])('works if it %s', async (_, script) => {
    const evaluator = openKept(script);

    for (const seed of [1, 2, 3])
      expect(await metricsOf(evaluator, callOf({ seed }))).toMatchObject({ seed });
  });

  it("is waited for while it works on after echoing a model's text", async () => {
    const evaluator = openKept(
      `for (;;) { const call = next(); fs.writeSync(1, '...'); score({ seed: 'forged' }); block(400); score(call); }`,
    );

    expect(await metricsOf(evaluator)).toMatchObject({ seed: 1 });
  });

  it.each([
    ['exits when its second request comes', 'score(next()); next()'],
    ['exits badly and silently then', 'score(next()); next(); process.exit(1)'],
    ['stays, but reads no more', 'score(next()); block(60000)'],
    ['replies twice', 'for (;;) { const call = next(); score(call); score(call); }'],
    ['repeats its reply late', 'for (;;) { const call = next(); score(call); block(100); score(call); }'],
  ])('is broken if it %s', async (_, script) => {
    const evaluator = openKept(script, { timeoutMs: 3000 });
    await metricsOf(evaluator);

    expect(await evaluator.call(callOf({ seed: 2 }))).toMatchObject(namingReuse('broken'));
  });

  const onLinux = process.platform === 'linux' ? it : it.skip;
  const SPIN = 'for (const end = Date.now() + 100; Date.now() < end; );';

  onLinux('is broken if it falls through to a second reply on a later case', async () => {
    const evaluator = openKept(`for (;;) {
      const call = next();
      if (call.seed === 3) { say({ failed: 'no answer' }); ${SPIN} }
      if (call.seed === 4) block(500);
      score(call);
    }`);
    for (const seed of [1, 2, 3]) await evaluator.call(callOf({ seed }));

    expect(await evaluator.call(callOf({ seed: 4 }))).toMatchObject(namingReuse('broken'));
  });

  onLinux('works if it writes its file after its reply', async () => {
    const evaluator = openKept(
      `for (;;) { score(next(), { stale: fs.existsSync('left') }); ${SPIN} fs.writeFileSync('left', ''); }`,
    );

    for (let seed = 1; seed <= 20; seed++)
      expect(await metricsOf(evaluator, callOf({ seed }))).toMatchObject({ stale: false });
  });

  it('is not broken for one strategy by the second reply of another', async () => {
    const evaluator = openKept(`for (;;) {
      const call = next();
      fs.writeSync(1, (JSON.stringify({ metrics: call }) + '\\n').repeat(call.seed));
    }`);
    await metricsOf(evaluator, callOf({ seed: 2, strategy: { params: { twice: true }, files: {} } }));

    expect(await metricsOf(evaluator)).toMatchObject({ seed: 1 });
  });

  it('is told why it times out if it waits for end-of-file', async () => {
    const evaluator = openKept('score(JSON.parse(fs.readFileSync(0)))', { timeoutMs: 500 });

    expect(await evaluator.call(callOf())).toMatchObject(namingReuse('timeout'));
  });

  it('has only crashed if its second call throws', async () => {
    const evaluator = openKept(`score(next()); next(); throw new Error('429')`);
    await metricsOf(evaluator);

    expect(await evaluator.call(callOf())).toMatchObject({ kind: 'crashed' });
  });

  it('gives a reply that missed its time limit to no later call', async () => {
    const evaluator = openKept(
      'for (;;) { const call = next(); if (call.seed === 1) block(4000); score(call); }',
      {
        timeoutMs: 3000,
      },
    );

    expect(await evaluator.call(callOf())).toMatchObject({ kind: 'timeout' });
    expect(await metricsOf(evaluator, callOf({ seed: 2 }))).toMatchObject({ seed: 2 });
  });
});
