import { fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { project } from './external';

const GRADER = resolve('e2e/fixtures/unreliable-grader.mjs');

/** A project whose evaluators `command`, `url` and `mended` are one unreliable grader. Call it while tests are collected. */
export function unreliableProject() {
  const home = project();
  let server;
  beforeAll(async () => {
    server = fork(GRADER, ['--serve'], { env: { CONTROL: home.folder }, execArgv: [] });
    const [port] = await once(server, 'message');
    home.declare({
      command: { command: [process.execPath, GRADER], reuse: true },
      url: { url: `http://127.0.0.1:${port}` },
      mended: { url: `http://127.0.0.1:${port}`, version: '2' },
    });
  });
  afterAll(() => server.kill());
  return home;
}
