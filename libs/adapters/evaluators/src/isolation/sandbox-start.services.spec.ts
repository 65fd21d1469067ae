import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { readConfigFile } from '../config/config-file';
import { cleanUp, folderWith, opened, specOf } from '../testing/fixtures';
import { ARENAS, LOOK, looking, PYTHON, scoring, SETS } from '../testing/looking';
import { metricsOf } from '../testing/scripts';

const { PATH } = process.env;
afterEach(() => {
  process.env.PATH = PATH;
  return cleanUp();
});

describe('interpreters', () => {
  const reporting = (module: string) =>
    scoring(`import ${module}, sqlite3, ssl, helper\nmetrics = {"prefix": sys.prefix}`);
  const prefixOf = (python: string) =>
    execFileSync(python, ['-c', 'import sys; print(sys.prefix, end="")']).toString();
  const runs = async (command: string[], module = 'json') =>
    metricsOf(
      await opened(
        specOf(
          { command },
          {
            'grade.py': reporting(module),
            'helper.py': '',
            'all.sh': 'exec python3 "$(dirname "$0")/grade.py"',
          },
        ),
      ),
    );
  const activate = (folder: string) => (process.env.PATH = folder + delimiter + PATH);

  function newEnvironment(folder: string, python = PYTHON): string {
    execFileSync(python, ['-m', 'venv', '--without-pip', folder]);
    const packages = execFileSync(join(folder, 'bin/python'), [
      '-c',
      'import site; print(site.getsitepackages()[0], end="")',
    ]).toString();
    writeFileSync(join(packages, 'installed.py'), '');
    writeFileSync(join(packages, 'editable.pth'), folderWith({ 'mine.py': '' }));
    return join(folder, 'bin');
  }

  it("runs the system's Python", async () => {
    expect(await runs([PYTHON, 'grade.py'])).toEqual({ prefix: '/usr' });
  });

  const pyenvRoot = spawnSync('pyenv', ['root'], { encoding: 'utf8' }).stdout?.trim();
  (pyenvRoot ? it : it.skip).each([[['python3', 'grade.py']], [['sh', 'all.sh']]])(
    "runs pyenv's as %j",
    async (command) => {
      activate(join(pyenvRoot, 'shims'));

      expect(await runs(command)).toEqual({ prefix: prefixOf(join(pyenvRoot, 'shims/python3')) });
    },
  );

  it('runs an active virtual environment, with an editable package', async () => {
    const folder = join(folderWith({}), 'venv');
    activate(newEnvironment(folder, 'python3'));

    expect(await runs(['python3', 'grade.py'], 'installed, mine')).toEqual({ prefix: folder });
    expect(await runs(['sh', 'all.sh'], 'installed')).toEqual({ prefix: folder });
  });

  it("runs the project's .venv, from a shebang too", async () => {
    const folder = folderWith({ 'helper.py': '' });
    const python = join(newEnvironment(join(folder, '.venv')), 'python');
    writeFileSync(join(folder, 'grade.py'), `#!${python}\n${reporting('installed')}`, { mode: 0o700 });
    const evaluators = {
      named: { command: ['.venv/bin/python', 'grade.py'] },
      direct: { command: ['./grade.py'] },
    };
    writeFileSync(join(folder, 'heldout.yaml'), JSON.stringify({ evaluators }));

    for (const spec of readConfigFile(join(folder, 'heldout.yaml')).evaluators)
      expect(await metricsOf(await opened(spec))).toEqual({ prefix: join(folder, '.venv') });
  });

  it("runs conda's, with compiled packages", async () => {
    activate(resolve('tmp/onnx/bin'));

    expect(await runs(['python3', 'grade.py'], 'numpy, onnxruntime')).toEqual({
      prefix: resolve('tmp/onnx'),
    });
  });

  it.each([dirname(process.execPath), resolve('tmp/node24/bin')])(
    'runs the Node in %s, with packages from above the project',
    async (bin) => {
      activate(bin);
      const root = folderWith({
        'package.json': '{"type": "module"}',
        'node_modules/marks/index.js': 'exports.full = 1',
        'evals/grade.js': `import { full } from 'marks'; new WebAssembly.Memory({ initial: 1 });
        console.log(JSON.stringify({ metrics: { full, version: process.version } }))`,
        'evals/heldout.yaml': 'evaluators: { grader: { command: [node, grade.js] } }',
      });
      const evaluator = await opened(readConfigFile(join(root, 'evals/heldout.yaml')).evaluators[0]);

      const version = execFileSync(join(bin, 'node'), ['-v']).toString().trim();
      expect(await metricsOf(evaluator)).toEqual({ full: 1, version });
    },
  );
});

describe('a worker at start', () => {
  function withBubblewrap(script: string | undefined) {
    const bin = folderWith({});
    if (script) writeFileSync(join(bin, 'bwrap'), `#!/bin/sh\n${script}`, { mode: 0o755 });
    process.env.PATH = bin;
    return opened(specOf({ command: [PYTHON, 'look.py'] }, { 'look.py': LOOK, ...SETS }, ARENAS));
  }
  /** A bubblewrap that shows the whole project after all. */
  const LEAKY = `for word; do shift; [ "$word" = -- ] && [ -z "$done" ] && done=1 && set -- "$@" --ro-bind "$leak" "$leak"; set -- "$@" "$word"; done; exec /usr/bin/bwrap "$@"`;

  it.each([
    ['is missing', undefined, 'there is no bwrap on PATH'],
    [
      'is not allowed',
      'echo "bwrap: No permissions to create a new namespace" >&2; exit 1',
      'No permissions',
    ],
  ])('refuses, and names both ways out, if bubblewrap %s', async (_, script, cause) => {
    await expect(withBubblewrap(script)).rejects.toThrow(
      new RegExp(`${cause}.*Install bubblewrap.*sandbox: none`, 's'),
    );
  });

  it('refuses a sandbox that starts but hides nothing', async () => {
    const spec = specOf({ command: [PYTHON, 'look.py'] }, { 'look.py': LOOK, ...SETS }, ARENAS);
    const bin = folderWith({ bwrap: `#!/bin/sh\nleak=${spec.project.folder}\n${LEAKY}` });
    chmodSync(join(bin, 'bwrap'), 0o755);
    process.env.PATH = bin;

    await expect(opened(spec)).rejects.toThrow('it can read a private set');
  });

  it.each([
    [{ command: [PYTHON, 'look.py', 'data/cases.jsonl'] }, 'a private set, which no command may see'],
    [{ read: ['key'], env: { KEY: { file: 'key' } } }, 'which its sandbox hides'],
    [{ read: ['gone'] }, 'grader.read: there is no file or folder'],
    [{ sandbox: { hide: ['dta'] } }, 'Did you mean data?'],
    [{ write: ['.'] }, 'would let it change its own code'],
  ])('refuses %j', async (declared, message) => {
    await expect(looking({ ...SETS, key: 'x' }, declared)).rejects.toThrow(message);
  });
});
