import { Module } from '@nestjs/common';
import { ArenasModule } from '../../arenas/arenas.module';
import { ContestModule } from '../../contest/contest.module';
import { RunsModule } from '../../runs/runs.module';
import { ArenaAdminModule } from '../arena-admin/arena-admin.module';
import { CapRuns } from './cap-runs';

/** Sets a cap on each metric that was given none. */
@Module({ imports: [ArenasModule, RunsModule, ContestModule, ArenaAdminModule], providers: [CapRuns] })
export class CapsModule {}
