import { Module } from '@nestjs/common';
import { ArenasModule } from '../arenas/arenas.module';
import { ContestModule } from '../contest/contest.module';
import { TokensModule } from '../features/tokens/tokens.module';
import { WorldsModule } from '../features/worlds/worlds.module';
import { RunsModule } from '../runs/runs.module';
import { ArenaViews } from './arenas/arena-views';
import { ClaimsService } from './claims/claims.service';
import { CallViews } from './digest/call-views';
import { DigestService } from './digest/digest.service';
import { EventsService } from './events/events.service';
import { FleetService } from './fleet/fleet.service';
import { Gauges } from './fleet/gauges';
import { FrontierService } from './frontier/frontier.service';
import { LineageService } from './lineage/lineage.service';
import { NotificationViews } from './notifications/notification-views';
import { ObstaclesService } from './obstacles/obstacles.service';
import { ProposalViews } from './proposals/proposal-views';
import { CaseLineViews } from './receipts/case-lines';
import { LedgerService } from './receipts/ledger.service';
import { ReceiptsService } from './receipts/receipts.service';
import { ReignsService } from './stats/reigns.service';
import { StatsService } from './stats/stats.service';
import { TrialFigures } from './stats/trial-figures';
import { SweepCases } from './sweeps/sweep-cases';
import { SweepComparisons } from './sweeps/sweep-comparisons';
import { SweepViews } from './sweeps/sweep-views';

const PROVIDERS = [
  ArenaViews,
  CallViews,
  CaseLineViews,
  ClaimsService,
  DigestService,
  EventsService,
  FleetService,
  FrontierService,
  Gauges,
  LedgerService,
  LineageService,
  NotificationViews,
  ObstaclesService,
  ProposalViews,
  ReceiptsService,
  ReignsService,
  StatsService,
  SweepCases,
  SweepComparisons,
  SweepViews,
  TrialFigures,
];

/** Reads, and changes nothing. */
@Module({
  imports: [ArenasModule, ContestModule, RunsModule, TokensModule, WorldsModule],
  providers: PROVIDERS,
  exports: PROVIDERS,
})
export class ViewsModule {}
