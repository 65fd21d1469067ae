import { Module } from '@nestjs/common';
import { ArenasModule } from '../arenas/arenas.module';
import { RunsModule } from '../runs/runs.module';
import { ProposalsService } from './intake/proposals.service';
import { SubmissionsService } from './intake/submissions.service';
import { Preparations } from './kinds/preparations';
import { TrialKinds } from './kinds/trial-kinds';
import { TrialEnds } from './state/trial-ends';
import { SweepRuns } from './sweeps/sweep-runs';
import { SweepsService } from './sweeps/sweeps.service';
import { TrialRegistry } from './trials/trial-registry';
import { TrialScheduler } from './trials/trial-scheduler';
import { Consequences } from './verdicts/consequences';
import { HeldVerdicts } from './verdicts/held-verdicts';
import { TrialRuns } from './verdicts/trial-runs';

const PROVIDERS = [
  Consequences,
  HeldVerdicts,
  Preparations,
  ProposalsService,
  SubmissionsService,
  SweepRuns,
  SweepsService,
  TrialEnds,
  TrialKinds,
  TrialRegistry,
  TrialRuns,
  TrialScheduler,
];

/** Takes a proposal to its verdict, and runs sweeps. It names no kind of trial. */
@Module({ imports: [ArenasModule, RunsModule], providers: PROVIDERS, exports: PROVIDERS })
export class ContestModule {}
