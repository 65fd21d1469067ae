import { LOG, MetricsRegistry } from '@heldout/platform';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { ApiModule } from './api/api.module';
import { ArenasModule } from './arenas/arenas.module';
import { Keyring } from './arenas/state/keyring';
import { BaseModule } from './base/base.module';
import {
  BLOB_STORE,
  DATABASE,
  EVOLVE_ONCE,
  type GateOptions,
  JOB_LOCK_MS,
  KEEPS_PER_TRIAL,
  LIMITS_IN_FORCE,
  QUEUE_BACKEND,
  SET_TOKENS,
  THREAD_FILE,
} from './base/options';
import { ContestModule } from './contest/contest.module';
import { FEATURES } from './features/features';
import { Lifecycle } from './lifecycle';
import { RunsModule } from './runs/runs.module';
import { ViewsModule } from './views/views.module';

@Module({})
class GateModule {}

@Module({})
class OptionsModule {}

export function gateModule(options: GateOptions, db: Database): DynamicModule {
  const layers = [ViewsModule, ...FEATURES, ContestModule, RunsModule, ArenasModule, BaseModule];
  return {
    module: GateModule,
    imports: [ApiModule.over(layers, options), ...layers, optionsModule(options, db)],
    providers: [Lifecycle],
  };
}

function optionsModule(options: GateOptions, db: Database): DynamicModule {
  const providers = [
    { provide: DATABASE, useValue: db },
    { provide: LOG, useValue: options.log },
    { provide: QUEUE_BACKEND, useValue: options.backend },
    { provide: JOB_LOCK_MS, useValue: options.jobLockMs },
    { provide: BLOB_STORE, useValue: options.blobStore ?? null },
    { provide: LIMITS_IN_FORCE, useValue: options.limits },
    {
      provide: SET_TOKENS,
      useValue: {
        adminToken: options.adminToken,
        auditorToken: options.auditorToken,
        configToken: options.configToken,
        signInCode: options.signInCode,
      },
    },
    { provide: KEEPS_PER_TRIAL, useValue: options.keepsPerTrial ?? [] },
    { provide: EVOLVE_ONCE, useValue: options.evolveOnce ?? null },
    { provide: Keyring, useValue: new Keyring(options.readSigningKeys) },
    { provide: MetricsRegistry, useValue: options.metrics },
    { provide: DomainRegistry, useValue: options.domains },
    { provide: THREAD_FILE, useValue: options.threadFile },
  ];
  return { module: OptionsModule, global: true, providers, exports: providers };
}
