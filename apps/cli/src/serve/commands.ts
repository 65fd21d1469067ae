import { availableParallelism } from 'node:os';
import {
  DEFAULT_DATA_FOLDER,
  DEFAULT_HOST,
  DEFAULT_PORT,
  modelsOption,
  wholeNumber,
  withClientFlags,
} from '@heldout/cli-kit';
import { type Command, Option } from 'commander';
import type { AuditorFlags } from './auditor';
import type { GateFlags } from './gate';
import { keepHeapLean, keepNurserySmall } from './lean-heap';
import type { ServeFlags } from './serve';
import type { WorkerFlags } from './worker';

const host = () => new Option('--host <host>', 'the address to listen on').default(DEFAULT_HOST);
const port = (description = 'the port; 0 takes a free one') =>
  new Option('--port <port>', description).argParser(wholeNumber(0, 65535));
const noMigrate = () => new Option('--no-migrate', 'refuse to start rather than apply pending migrations');

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'scoring threads')
    .argParser(wholeNumber(1, 256))
    .default(availableParallelism(), 'one for each core');

/** Servers are loaded only when asked for, so that a client command starts quickly. */
export function addServers(program: Command): void {
  program
    .command('serve')
    .description('run a gate and a worker in one process, and an auditor beside it, needing only Node')
    .addOption(host())
    .addOption(port().default(DEFAULT_PORT))
    .option('--data <dir>', 'where the database, the key and the admin token are kept', DEFAULT_DATA_FOLDER)
    .addOption(threadsOption())
    .addOption(noMigrate())
    .option('--config <file>', 'run its evaluators, and apply its arenas')
    .option('--force', 'apply them as "apply --force" does')
    .option('--no-auditor', 'start no auditor')
    .option('--demo', 'the first time, play the demo in an arena of its own')
    .action(async (flags: ServeFlags) => {
      keepHeapLean();
      keepNurserySmall();
      await (await import('./serve')).serve(flags);
    });

  program
    .command('gate')
    .description('run a gate on PostgreSQL and Redis')
    .addOption(host())
    .addOption(port().default(DEFAULT_PORT))
    .addOption(noMigrate())
    .action(async (flags: GateFlags) => {
      keepHeapLean();
      await (await import('./gate')).runGate(flags);
    });

  program
    .command('worker')
    .description('run a worker on Redis')
    .option('--config <file>', 'run its evaluators too')
    .option('--evaluator <name>', 'run this evaluator and nothing else')
    .option('--team <team>', "run the file's evaluators for this team, and nothing else")
    .addOption(threadsOption())
    .addOption(host())
    .addOption(port('answer health checks and scrapes on this port (default: none)'))
    .action(async (flags: WorkerFlags) => {
      keepHeapLean();
      keepNurserySmall();
      await (await import('./worker')).runWorker(flags);
    });

  withClientFlags(program.command('auditor'), { json: false })
    .description('audit every receipt, with only an auditor token; it can dissent, but never veto')
    .option('--key <pem>', "the gate's public key, got from elsewhere: a PEM file, or the PEM itself")
    .addOption(modelsOption('HELDOUT_AUDITOR_MODELS'))
    .addOption(host())
    .addOption(port('answer health checks and scrapes on this port (default: none)'))
    .action(async (flags: AuditorFlags) => (await import('./auditor')).runAuditor(flags));

  program
    .command('migrate')
    .description('apply pending migrations to DATABASE_URL')
    .action(async () => (await import('./gate')).runMigrations());
}
