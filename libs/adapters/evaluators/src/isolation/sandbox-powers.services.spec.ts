import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { callOf, cleanUp, folderWith, opened, specOf } from '../testing/fixtures';
import { PYTHON, scoring } from '../testing/looking';
import { metricsOf } from '../testing/scripts';

afterEach(cleanUp);

describe('what a command can do', () => {
  it('writes where it was told it may, and calls a service', async () => {
    const server = createServer((_, response) => response.end('hello'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const script = scoring(`import urllib.request
open(here + "/cache/note", "w").write("kept")
metrics = {"said": urllib.request.urlopen("http://localhost:${server.address().port}").read().decode()}`);
    const spec = specOf(
      { command: [PYTHON, 'grade.py'], write: ['cache'] },
      { 'grade.py': script, 'cache/.keep': '' },
    );

    const metrics = await metricsOf(await opened(spec)).finally(() => server.close());

    expect([metrics.said, readFileSync(join(spec.project.folder, 'cache/note'), 'utf8')]).toEqual([
      'hello',
      'kept',
    ]);
  });

  it("uses a pool of processes, a terminal, its user's name, certificates and the strategy's files", async () => {
    const script = scoring(`import getpass, multiprocessing, pty, ssl, subprocess
os.chmod("tool.sh", 0o755)
with multiprocessing.Pool(2) as pool: total = sum(pool.map(abs, [-1, -2]))
metrics = {"total": total, "user": getpass.getuser(), "tty": os.isatty(pty.openpty()[1]),
    "trusts": os.path.exists(ssl.get_default_verify_paths().openssl_cafile), "tool": subprocess.call("./tool.sh"),
    "descriptors": [n for n in range(3, 10) if os.path.exists(f"/proc/self/fd/{n}") and "socket" in os.readlink(f"/proc/self/fd/{n}")]}`);
    const evaluator = await opened(specOf({ command: [PYTHON, 'grade.py'] }, { 'grade.py': script }));

    const strategy = { params: {}, files: { 'tool.sh': '#!/bin/sh\nexit 7' } };
    expect(await metricsOf(evaluator, callOf({ strategy }))).toEqual({
      ...{ total: 3, user: 'heldout', tty: true, trusts: true, tool: 7, descriptors: [] },
    });
  });

  it('makes no namespace, traces nothing and holds no memory out of sight', async () => {
    const script = scoring(`import ctypes
libc = ctypes.CDLL(None)
metrics = {"results": [libc.unshare(0x10000000), libc.ptrace(0, 0, 0, 0), libc.memfd_create(b"a", 0), libc.shmget(0, 4096, 0o600)]}`);

    expect(await metricsOf(await opened(specOf({ command: [PYTHON, 'a.py'] }, { 'a.py': script })))).toEqual({
      results: [-1, -1, -1, -1],
    });
  });

  it.each([
    ['memoryMb', 'import time; held = b"x" * (100 << 20); time.sleep(20)'],
    ['diskMb', 'open("large", "wb").write(bytes(3 << 20))'],
  ])('is told when it passes %s', async (cap, script) => {
    const spec = specOf({ command: [PYTHON, '-c', script], sandbox: { memoryMb: 50, diskMb: 2 } });

    expect(await (await opened(spec)).call(callOf())).toMatchObject({
      kind: 'crashed',
      summary: expect.stringContaining(cap),
    });
  });

  it('hands over artifacts after it has exited, and nothing that a link leads to', async () => {
    const outside = join(folderWith({ other: 'x' }), 'other');
    const script = `import json, os
open("a", "w").write("A"); open("/tmp/b", "w").write("B")
os.symlink("/tmp/b", "near"); os.symlink("${outside}", "far"); os.symlink("/etc/hostname", "system")
paths = {"a": "a", "near": "near", "far": "far", "system": "system", "own": __file__}
print(json.dumps({"metrics": {}, "artifacts": {name: {"path": path} for name, path in paths.items()}}), end="")`;
    const evaluator = await opened(specOf({ command: [PYTHON, 'a.py'] }, { 'a.py': script }));

    expect((await evaluator.call(callOf(), true)).artifacts).toEqual([
      { name: 'a', base64: btoa('A') },
      { name: 'near', base64: btoa('B') },
    ]);
  });

  it('keeps its process under reuse, in folders that are restored without following its links', async () => {
    const outside = folderWith({ other: 'x' });
    const script = `import json, os, sys, uuid
name = uuid.uuid4().hex
for line in sys.stdin:
    found = sorted(os.listdir(".")) + [each for each in os.listdir("/tmp") if each == "left"]
    open("/tmp/left", "w").close(); os.symlink("${outside}", "link")
    print(json.dumps({"metrics": {"name": name, "found": found}}))`;
    const evaluator = await opened(specOf({ command: [PYTHON, 'a.py'], reuse: true }, { 'a.py': script }));
    const call = callOf({ strategy: { params: {}, files: { 'own.txt': '' } } });

    const [first, second] = [await metricsOf(evaluator, call), await metricsOf(evaluator, call)];

    expect([second, existsSync(join(outside, 'other'))]).toEqual([
      { name: first.name, found: ['own.txt'] },
      true,
    ]);
  });
});
