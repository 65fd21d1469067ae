import { Module } from '@nestjs/common';
import { Artifacts } from './artifacts/artifacts';
import { Batches } from './collect/batch';
import { Collector } from './collect/collector';
import { Heartbeats } from './collect/heartbeats';
import { Reconciler } from './collect/reconciler';
import { ResultsProcessor } from './collect/results.processor';
import { ShardRetries } from './collect/shard-retries';
import { Shards } from './dispatch/shards';
import { EarlierMisses } from './kept/earlier-misses';
import { KeptScores } from './kept/kept-scores';
import { Queues } from './queue/queues';
import { Traits } from './queue/traits';
import { RunEnds } from './state/run-ends';
import { RunKinds } from './state/run-kinds';

const PROVIDERS = [
  Artifacts,
  Batches,
  Collector,
  EarlierMisses,
  Heartbeats,
  KeptScores,
  Queues,
  Reconciler,
  ResultsProcessor,
  RunEnds,
  RunKinds,
  ShardRetries,
  Shards,
  Traits,
];

/** Cuts a run into shards, and counts their results. It knows no trial. */
@Module({ providers: PROVIDERS, exports: PROVIDERS })
export class RunsModule {}
