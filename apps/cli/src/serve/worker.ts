import { configuredStore } from '@heldout/blobs';
import { COMMON, DEFAULT_TEAM, TeamName } from '@heldout/contracts';
import { readConfigFile } from '@heldout/evaluators';
import { createLog, MetricsRegistry, requiredSetting, setting, UsageError } from '@heldout/platform';
import { redisBackend } from '@heldout/queue';
import { startWorker } from '@heldout/worker';
import { openCache, openEvaluators } from './evaluators';
import { closeOnSignal, listening } from './lifetime';

export interface WorkerFlags {
  host: string;
  port?: number;
  threads: number;
  config?: string;
  evaluator?: string;
  team?: string;
}

export async function runWorker(flags: WorkerFlags): Promise<void> {
  const { host, port, config } = flags;
  const team = teamIn(flags);
  const store = config === undefined ? undefined : await configuredStore();
  const cache = store && openCache(store.of(team));
  const evaluators = await openEvaluators(config === undefined ? undefined : readConfigFile(config), {
    only: flags.evaluator,
    cache,
  });
  const evaluatorsOnly = (flags.evaluator ?? flags.team) !== undefined;
  const threads = evaluatorsOnly ? 1 : flags.threads;
  const log = createLog('info');
  const jobLockMs = setting('HELDOUT_JOB_LOCK_MS');
  const metrics = new MetricsRegistry(setting('HELDOUT_METRICS_TOKEN'));
  const backend = await redisBackend(
    requiredSetting('REDIS_URL', 'Give the Redis that the gate uses.'),
    'worker',
    evaluatorsOnly ? team : COMMON,
  );

  const listen = port === undefined ? undefined : { host, port };
  const worker = await listening(
    startWorker({ backend, threads, evaluators, team, evaluatorsOnly, jobLockMs, log, metrics, listen }),
    flags,
  );
  closeOnSignal({ close: () => worker.close().then(() => cache?.close()) }, log);
  log.info(
    { threads, url: worker.url },
    worker.url ? `worker ready, listening on ${worker.url}` : 'worker ready',
  );
}

function teamIn({ team, config }: WorkerFlags): string {
  if (team === undefined) return DEFAULT_TEAM;
  if (config === undefined)
    throw new UsageError("--team needs --config, the file that declares the team's evaluators.");
  const { error } = TeamName.safeParse(team);
  if (error) throw new UsageError(`--team ${error.issues[0]!.message}.`);
  return team;
}
