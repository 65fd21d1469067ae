import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import type { GateOptions } from '../base/options';
import { EvolveController } from './agents/evolve.controller';
import { GuideController } from './agents/guide.controller';
import { McpController } from './agents/mcp.controller';
import { AccessGuard } from './http/access.guard';
import { Waiter } from './http/waiter';
import { WholeIdInterceptor } from './http/whole-id.interceptor';
import { ArenasController } from './routes/arenas.controller';
import { ArtifactsController } from './routes/artifacts.controller';
import { AuditsController } from './routes/audits.controller';
import { BlobsController } from './routes/blobs.controller';
import { CaseSetsController } from './routes/case-sets.controller';
import { ClaimActsController } from './routes/claim-acts.controller';
import { ClaimsController } from './routes/claims.controller';
import { DigestController } from './routes/digest.controller';
import { EventsController } from './routes/events.controller';
import { FleetController } from './routes/fleet.controller';
import { FrontierController } from './routes/frontier.controller';
import { HealthController } from './routes/health.controller';
import { KeysController } from './routes/keys.controller';
import { LedgerController } from './routes/ledger.controller';
import { LineageController } from './routes/lineage.controller';
import { MetricsController } from './routes/metrics.controller';
import { PromotionsController } from './routes/promotions.controller';
import { ProposalsController } from './routes/proposals.controller';
import { ReceiptsController } from './routes/receipts.controller';
import { ReceiversController } from './routes/receivers.controller';
import { ReviewsController } from './routes/reviews.controller';
import { SignInController } from './routes/sign-in.controller';
import { StatsController } from './routes/stats.controller';
import { StrategiesController } from './routes/strategies.controller';
import { SweepsController } from './routes/sweeps.controller';
import { TeamsController } from './routes/teams.controller';
import { TokensController } from './routes/tokens.controller';
import { discoveriesController } from './routes/worlds/discoveries.controller';
import { stepControllers } from './routes/worlds/steps.controller';
import { worldsController } from './routes/worlds/worlds.controller';

/** Translates HTTP, and holds no rule of its own. */
@Module({
  controllers: [
    ArenasController,
    CaseSetsController,
    ProposalsController,
    PromotionsController,
    FrontierController,
    ArtifactsController,
    BlobsController,
    ClaimsController,
    ClaimActsController,
    SweepsController,
    ReceiptsController,
    AuditsController,
    StatsController,
    DigestController,
    GuideController,
    McpController,
    StrategiesController,
    LedgerController,
    LineageController,
    EventsController,
    TokensController,
    TeamsController,
    ReviewsController,
    ReceiversController,
    KeysController,
    FleetController,
    HealthController,
    MetricsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: WholeIdInterceptor },
    Waiter,
  ],
})
export class ApiModule {
  static over(below: Type[], { domains, evolveOnce, signInCode }: GateOptions): DynamicModule {
    const { worldKinds } = domains;
    return {
      module: ApiModule,
      imports: below,
      controllers: [
        discoveriesController(worldKinds),
        ...stepControllers(worldKinds),
        worldsController(worldKinds),
        ...(evolveOnce ? [EvolveController] : []),
        ...(signInCode ? [SignInController] : []),
      ],
    };
  }
}
