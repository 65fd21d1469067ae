import type { Type } from '@nestjs/common';
import { ArenaAdminModule } from './arena-admin/arena-admin.module';
import { AuditsModule } from './audits/audits.module';
import { BlobsModule } from './blobs/blobs.module';
import { CapsModule } from './caps/caps.module';
import { CheckModule } from './check/check.module';
import { ClaimsModule } from './claims/claims.module';
import { ConfirmationModule } from './confirmation/confirmation.module';
import { FrontierModule } from './frontier/frontier.module';
import { HousekeepingModule } from './housekeeping/housekeeping.module';
import { NotificationsModule } from './notifications/notifications.module';
import { PromotionModule } from './promotion/promotion.module';
import { RestoresModule } from './restores/restores.module';
import { TeamsModule } from './teams/teams.module';
import { TokensModule } from './tokens/tokens.module';
import { UpgradesModule } from './upgrades/upgrades.module';
import { WorldsModule } from './worlds/worlds.module';

/** A new feature is a folder here, and a line in this list. */
export const FEATURES: Type[] = [
  PromotionModule,
  CheckModule,
  FrontierModule,
  ConfirmationModule,
  ClaimsModule,
  WorldsModule,
  AuditsModule,
  BlobsModule,
  TokensModule,
  TeamsModule,
  RestoresModule,
  ArenaAdminModule,
  CapsModule,
  UpgradesModule,
  HousekeepingModule,
  NotificationsModule,
];
