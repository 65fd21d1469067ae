import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfigFile } from '../config/config-file';
import { callOf, cleanUp, folderWith, opened } from '../testing/fixtures';
import { CASE, LOOK, looking, PYTHON, SETS } from '../testing/looking';
import { metricsOf } from '../testing/scripts';

afterEach(cleanUp);

/** As Kubernetes mounts a ConfigMap: each entry is a link into a hidden folder. */
function volumeWith(files: Record<string, string>): string {
  const folder = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`..2026/${name}`, text])),
  );
  symlinkSync('..2026', join(folder, '..data'));
  for (const name of new Set(Object.keys(files).map((path) => path.split('/')[0])))
    symlinkSync(`..data/${name}`, join(folder, name));
  return folder;
}

describe('what a command sees', () => {
  const SHOWN = {
    'data/practice.jsonl': CASE,
    'data/prices.csv': 'item,price\na,1\n',
    'data/cases.py': '#',
    'config.json': '{"question": 1, "other": 2}',
    'certificate.pem': '-----BEGIN CERTIFICATE-----',
    '.python-version': 'system',
    'node_modules/.bin/tool': '#',
  };
  const HIDDEN = {
    'data/cases.jsonl': CASE,
    'data/cases.jsonl.gz': 'x',
    'cases.xlsx': 'x',
    'export.csv': 'id,question,answer\n1,q,a\n',
    'export.yaml': '- { id: 1, question: q, answer: a }\n',
    'windows.json': Buffer.from(`\ufeff[\r\n${CASE}]`, 'utf16le'),
    'notes/draft': `${CASE}\n${CASE}`,
    '.env': 'x',
    '.git/index': 'x',
    'prod.env': 'x',
    'secrets/a.txt': 'x',
    'deploy/id_ed25519': '-----BEGIN OPENSSH PRIVATE KEY-----',
    'token.txt': `hld_${'a'.repeat(43)}`,
    'ledger.jsonl': '{"format":"heldout-ledger","v":1}',
    'gate/admin-token': 'x',
    'gate/database/PG_VERSION': 'x',
    'mine/plan.md': 'x',
  };
  const everything = [...Object.keys({ ...SHOWN, ...HIDDEN }), 'heldout.yaml', '/etc/shadow'];

  it('is the project, less its cases, their copies and its secrets', async () => {
    const { seen, evaluator } = await looking({ ...SHOWN, ...HIDDEN }, { sandbox: { hide: ['mine'] } });

    expect(await seen(everything)).toEqual(Object.keys(SHOWN));
    expect(evaluator.notes()).toEqual([
      expect.stringMatching(/: export.csv, export.yaml, notes\/draft, windows.json$/),
    ]);
  });

  it('is the same in a folder too large to copy, even after a set is saved anew', async () => {
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`data/${n}.txt`, 'x']));
    const { seen, at } = await looking({ ...SETS, ...many, 'data/.env': 'x', 'data/copy.json': CASE });
    writeFileSync(at('new'), CASE);
    renameSync(at('new'), at('data/cases.jsonl'));

    const paths = ['data/599.txt', 'data/practice.jsonl', 'data/cases.jsonl', 'data/.env', 'data/copy.json'];
    expect(await seen(paths)).toEqual(paths.slice(0, 2));
  });

  it('leaves out what is saved in the project later, and what lies beside it', async () => {
    const beside = join(folderWith({ other: 'x' }), 'other');
    const { seen, at } = await looking(SETS);
    writeFileSync(at('later.txt'), 'x');

    expect(await seen(['later.txt', beside, 'look.py'])).toEqual(['look.py']);
  });

  it('leaves out the file of a set that was loaded over the API, from its first case on', async () => {
    const large = `${CASE}\n`.repeat(200_000);
    const { seen } = await looking(
      { 'loaded.jsonl': CASE, 'large.jsonl': large, 'other.jsonl': '{"a":1,"b":2}' },
      {},
      [],
    );

    expect(await seen(['loaded.jsonl', 'large.jsonl', 'other.jsonl'], CASE)).toEqual(['other.jsonl']);
  });

  it('includes what it pins, reads or is given a path to, but never a private set among that', async () => {
    const [shared, cache] = [folderWith({ 'a.txt': 'x' }), folderWith({ '.lock': 'x' })];
    const files = { ...SETS, 'shots.jsonl': CASE, '.config/tool.toml': 'x', '.config/other': 'x' };
    const declared = {
      pin: ['shots.jsonl'],
      read: [shared, '.config/tool.toml', 'data'],
      env: { CACHE: cache },
    };
    const { seen } = await looking(files, declared);

    const given = ['shots.jsonl', '.config/tool.toml', join(shared, 'a.txt'), join(cache, '.lock')];
    expect(await seen([...given, '.config/other', 'data/cases.jsonl'])).toEqual(given);
  });

  it('follows the links of a Kubernetes volume, and still hides its set', async () => {
    const config = {
      evaluators: { grader: { command: [PYTHON, 'look.py'] } },
      arenas: [{ config: { cases: 'cases.jsonl' } }],
    };
    const files = {
      'heldout.yaml': JSON.stringify(config),
      'look.py': LOOK,
      'notes.txt': 'x',
      'cases.jsonl': CASE,
    };
    const folder = volumeWith(files);
    const evaluator = await opened(readConfigFile(join(folder, 'heldout.yaml')).evaluators[0]);

    const paths = [...Object.keys(files), '..2026/cases.jsonl'];
    expect(await metricsOf(evaluator, callOf({ strategy: { params: { paths }, files: {} } }))).toEqual({
      seen: ['look.py', 'notes.txt'],
    });
  });
});

describe('what submitted code sees', () => {
  const RUN = `import json, os, sys, tools.text
here = os.path.dirname(__file__)
shots = os.path.join(here, "data", "shots.txt")
call = json.load(sys.stdin)
print(json.dumps({"output": [path for path in call["strategy"]["params"]["paths"] if os.path.isfile(os.path.join(here, path))]}))`;
  const GRADE = `import json, sys, marks
rubric = "shared/rubric.txt"
print(json.dumps({"metrics": {"seen": json.load(sys.stdin)["output"]}}))`;
  const OWN = {
    'run.py': RUN,
    'tools/text.py': '',
    'data/shots.txt': 'x',
    'data/practice.jsonl': CASE,
    'shared/notes.txt': 'x',
  };
  const OTHERS = {
    ...{ 'grade.py': GRADE, 'marks.py': '', 'grade_old.py': '', 'make_cases.py': '', 'tools/answers.py': '' },
    ...{ 'output/results.jsonl': `{"case":${CASE},"ok":1}`, 'data/lookup.json': '{"q":"a"}', 'all.tgz': 'x' },
    ...{ 'data/cases.jsonl': CASE, 'shared/old.jsonl': CASE, 'shared/rubric.txt': 'x', 'shared/.env': 'x' },
  };
  const twoSteps = (run: object, files = {}) =>
    looking(
      { ...OWN, ...OTHERS, ...files },
      { run: { command: [PYTHON, 'run.py'], ...run }, command: [PYTHON, 'grade.py'] },
    );

  it.each(['pin', 'read'])(
    "is only what its step names, imports or lists under %s, less the grader's part of that",
    async (list) => {
      const { seen, evaluator } = await twoSteps({ [list]: ['shared'] });

      expect(await seen(Object.keys({ ...OWN, ...OTHERS }))).toEqual(Object.keys(OWN));
      expect(evaluator.notes()).toContainEqual(
        expect.stringMatching(/run sees only this of the project: .*run\.py/),
      );
    },
  );

  it('is reached through the links of a Kubernetes volume', async () => {
    const grader = { run: { command: [PYTHON, 'run.py'] }, command: [PYTHON, 'grade.py'] };
    const files = { ...OWN, ...OTHERS, 'heldout.yaml': JSON.stringify({ evaluators: { grader } }) };
    const evaluator = await opened(readConfigFile(join(volumeWith(files), 'heldout.yaml')).evaluators[0]);

    const paths = ['run.py', 'data/shots.txt', 'data/lookup.json', 'grade.py', '..data/grade.py'];
    expect(await metricsOf(evaluator, callOf({ strategy: { params: { paths }, files: {} } }))).toEqual({
      seen: paths.slice(0, 2),
    });
  });

  it('is named in the log of a step that misses a file', async () => {
    const { evaluator } = await twoSteps({}, { 'run.py': '__import__("make" + "_cases")' });

    expect(await evaluator.call(callOf())).toMatchObject({
      kind: 'failed',
      log: expect.stringContaining('under evaluators.grader.run.pin'),
    });
  });

  it("includes the project's Node packages", async () => {
    const files = {
      'node_modules/four/index.js': 'module.exports = 4',
      'run.cjs': `console.log(JSON.stringify({ output: require(process.cwd() + '/solution.cjs') }))`,
    };
    const { evaluator } = await twoSteps({ command: [process.execPath, 'run.cjs'] }, files);

    const strategy = { params: {}, files: { 'solution.cjs': `module.exports = require('four')` } };
    expect(await metricsOf(evaluator, callOf({ strategy }))).toEqual({ seen: 4 });
  });
});
