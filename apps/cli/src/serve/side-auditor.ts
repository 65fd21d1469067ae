import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Log } from '@heldout/platform';

const RESTART_PAUSE_MS = 10_000;
const INHERITED =
  /^(GEMINI_|HELDOUT_(AUDITOR_MODELS|MODEL_(TIMEOUT_MS|URL|KEY))$|NODE_EXTRA_CA_CERTS$|SystemRoot$)/;

/** Runs the auditor beside `serve`, in a process that is given its own token and none of the gate's settings. */
export function startSideAuditor(url: string, token: string, log: Log): { stop(): void } {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const env = { ...inherited, HELDOUT_URL: url, HELDOUT_TOKEN: token, HELDOUT_LOG_LEVEL: log.level };
  let child: ChildProcess;
  let restart: NodeJS.Timeout | undefined;

  const start = () => {
    // It starts in the package's own folder, where there is no .env for it to read.
    const [main, cwd] = ['main.js', '.'].map((path) => fileURLToPath(new URL(path, import.meta.url)));
    child = fork(main!, ['auditor'], {
      env,
      cwd,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('error', (err) => log.error({ err }, 'the auditor cannot run'));
    child.once('exit', (code, signal) => {
      if (code !== 0) log.warn({ code, signal }, 'the auditor stopped, and will be started again');
      restart = setTimeout(start, RESTART_PAUSE_MS);
    });
    // Its replays then take only the time that trials leave.
    if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  };
  start();

  return {
    stop() {
      clearTimeout(restart);
      child.removeAllListeners('exit').kill('SIGKILL');
    },
  };
}
