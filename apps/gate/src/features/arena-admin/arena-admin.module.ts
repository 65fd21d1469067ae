import { Module } from '@nestjs/common';
import { ArenasModule } from '../../arenas/arenas.module';
import { ContestModule } from '../../contest/contest.module';
import { RunsModule } from '../../runs/runs.module';
import { FrontierModule } from '../frontier/frontier.module';
import { RestoresModule } from '../restores/restores.module';
import { ArchiveService } from './archive.service';
import { ArenasService } from './arenas.service';
import { CaseSetsService } from './case-sets.service';
import { ConfigService } from './config.service';
import { SetLoader } from './set-loader';

const PROVIDERS = [ArchiveService, ArenasService, CaseSetsService, ConfigService, SetLoader];

/** Opens, changes and archives arenas, and loads their cases. */
@Module({
  imports: [RestoresModule, ArenasModule, RunsModule, ContestModule, FrontierModule],
  providers: PROVIDERS,
  exports: PROVIDERS,
})
export class ArenaAdminModule {}
