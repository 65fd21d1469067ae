import {
  Arena,
  ArenaPatch,
  ArenasQuery,
  type Caller,
  NewArena,
  NewRollback,
  type Page,
  pageOf,
  PolicyPatch,
} from '@heldout/contracts';
import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ArchiveService } from '../../features/arena-admin/archive.service';
import { ArenasService } from '../../features/arena-admin/arenas.service';
import { ConfigService } from '../../features/arena-admin/config.service';
import { RollbackService } from '../../features/promotion/rollback.service';
import { ArenaViews } from '../../views/arenas/arena-views';
import { CurrentCaller } from '../http/access.guard';
import { ADMINS, ANY_ROLE, Route } from '../http/route';

@Controller('v1/arenas')
export class ArenasController {
  constructor(
    private readonly arenas: ArenasService,
    private readonly views: ArenaViews,
    private readonly rollbacks: RollbackService,
    private readonly archives: ArchiveService,
    private readonly configs: ConfigService,
  ) {}

  @Post()
  @Route({ summary: 'Open an arena', access: ADMINS, returns: Arena, statuses: { 201: 'Created' } })
  async create(@CurrentCaller() caller: Caller, @Body({ schema: NewArena }) body: NewArena): Promise<Arena> {
    return this.views.get(caller, await this.arenas.create(caller, body));
  }

  @Get()
  @Route({ summary: 'List arenas', access: ANY_ROLE, returns: pageOf(Arena) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: ArenasQuery }) query: ArenasQuery,
  ): Promise<Page<Arena>> {
    return this.views.list(caller, query);
  }

  @Get(':arena')
  @Route({ summary: 'Describe an arena', access: ANY_ROLE, returns: Arena })
  get(@CurrentCaller() caller: Caller, @Param('arena') arena: string): Promise<Arena> {
    return this.views.get(caller, arena);
  }

  @Patch(':arena')
  @Route({ summary: 'Change its description or its config', access: ADMINS, returns: Arena })
  async change(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Body({ schema: ArenaPatch }) body: ArenaPatch,
  ): Promise<Arena> {
    await this.configs.change(caller, arena, body);
    return this.views.get(caller, arena);
  }

  @Patch(':arena/policy')
  @Route({ summary: 'Change the policy for later trials', access: ADMINS, returns: Arena })
  async changePolicy(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Body({ schema: PolicyPatch }) body: PolicyPatch,
  ): Promise<Arena> {
    await this.arenas.changePolicy(caller, arena, body);
    return this.views.get(caller, arena);
  }

  @Post(':arena/archive')
  @Route({
    summary: 'Cancel its work and close it; its record stays readable',
    access: ADMINS,
    returns: Arena,
  })
  async archive(@CurrentCaller() caller: Caller, @Param('arena') arena: string): Promise<Arena> {
    await this.archives.archive(caller, arena);
    return this.views.get(caller, arena);
  }

  @Post(':arena/unarchive')
  @Route({ summary: 'Open it again', access: ADMINS, returns: Arena })
  async unarchive(@CurrentCaller() caller: Caller, @Param('arena') arena: string): Promise<Arena> {
    await this.archives.unarchive(caller, arena);
    return this.views.get(caller, arena);
  }

  @Post(':arena/rollback')
  @Route({ summary: 'Return to a former champion', access: ADMINS, returns: Arena })
  async rollBack(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Body({ schema: NewRollback }) body: NewRollback,
  ): Promise<Arena> {
    await this.rollbacks.rollBack(caller, arena, body);
    return this.views.get(caller, arena);
  }
}
