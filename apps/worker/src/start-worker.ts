import { COMMON, DEFAULT_TEAM } from '@heldout/contracts';
import 'reflect-metadata';
import type { Evaluator } from '@heldout/evaluators';
import { LOG, type Log, MetricsRegistry, nestLogger } from '@heldout/platform';
import { type QueueBackend, spaceOf } from '@heldout/queue';
import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { HealthController } from './health.controller';
import { Heartbeats, QUEUE_NAMES } from './heartbeats';
import { BACKEND, HOME, ResultQueues } from './result-queues';
import { EvaluatorLanes } from './scorers/evaluator-lanes';
import type { Scorer } from './scorers/scorer';
import { ScoringThreads } from './scorers/scoring-threads';
import { shardProcessor, ShardRunner } from './shard.processor';
import { WorkerMeters } from './worker-meters';

export interface WorkerOptions {
  backend: QueueBackend;
  threads: number;
  evaluators?: Evaluator[];
  /** Whose evaluators they are. */
  team?: string;
  /** Leave the built-in domains to other workers. */
  evaluatorsOnly?: boolean;
  jobLockMs: number;
  log: Log;
  metrics: MetricsRegistry;
  /** Where to answer health checks and scrapes, if anywhere. */
  listen?: { host: string; port: number };
}

export interface RunningWorker {
  id: string;
  url?: string;
  /** Finishes the shards in hand first. */
  close(): Promise<void>;
}

@Module({})
class WorkerModule {}

function workerModule(
  { backend, jobLockMs, log, metrics, evaluatorsOnly, team = DEFAULT_TEAM }: WorkerOptions,
  scoring: ScoringThreads,
  lanes: EvaluatorLanes,
  meters: WorkerMeters,
): DynamicModule {
  const scorers: Scorer[] = evaluatorsOnly ? [lanes] : [scoring, lanes];
  const consumers = scorers.flatMap((scorer) =>
    scorer.consumers(jobLockMs).map((consumer) => ({ ...consumer, scorer })),
  );
  const home = evaluatorsOnly ? team : COMMON;
  return {
    module: WorkerModule,
    imports: [BullModule.forRoot(backend.space(home).patient), BullModule.registerQueue()],
    controllers: [HealthController],
    providers: [
      { provide: LOG, useValue: log },
      { provide: BACKEND, useValue: backend },
      { provide: ScoringThreads, useValue: scoring },
      { provide: MetricsRegistry, useValue: metrics },
      { provide: HOME, useValue: home },
      ResultQueues,
      { provide: WorkerMeters, useValue: meters },
      Heartbeats,
      ShardRunner,
      { provide: EvaluatorLanes, useValue: lanes },
      { provide: QUEUE_NAMES, useValue: consumers.map(({ queue }) => queue) },
      ...consumers.map(({ queue, options, scorer }) =>
        shardProcessor(queue, { ...options, prefix: backend.space(spaceOf(queue)).patient.prefix }, scorer),
      ),
    ],
  };
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const scoring = new ScoringThreads(options.threads);
  const { evaluators = [], team = DEFAULT_TEAM, backend, log } = options;
  const meters = new WorkerMeters(options.metrics, scoring);
  const lanes = new EvaluatorLanes(evaluators, team, backend.space(team), meters, log);
  await lanes.setConcurrency();
  const app = await NestFactory.create(workerModule(options, scoring, lanes, meters), new FastifyAdapter(), {
    logger: nestLogger(options.log),
    abortOnError: false,
  });
  await (options.listen ? app.listen(options.listen.port, options.listen.host) : app.init());
  return {
    id: app.get(Heartbeats).id,
    url: options.listen && (await app.getUrl()),
    async close() {
      await app.close();
      await Promise.all([scoring.close(), lanes.close()]);
    },
  };
}
