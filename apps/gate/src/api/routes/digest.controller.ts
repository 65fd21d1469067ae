import {
  ArenaObstacles,
  type Caller,
  CallsQuery,
  Digest,
  DigestQuery,
  type Page,
  pageOf,
  RunCalls,
} from '@heldout/contracts';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { CallViews } from '../../views/digest/call-views';
import { DigestService } from '../../views/digest/digest.service';
import { ObstaclesService } from '../../views/obstacles/obstacles.service';
import { CurrentCaller } from '../http/access.guard';
import { ANY_ROLE, Route } from '../http/route';

@Controller('v1/arenas/:arena')
export class DigestController {
  constructor(
    private readonly digests: DigestService,
    private readonly callViews: CallViews,
    private readonly refusals: ObstaclesService,
  ) {}

  @Get('digest')
  @Route({
    summary: 'Count what has happened since a time, and what waits',
    access: ANY_ROLE,
    returns: Digest,
  })
  digest(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Query({ schema: DigestQuery }) query: DigestQuery,
  ): Promise<Digest> {
    return this.digests.get(caller, arena, query);
  }

  @Get('calls')
  @Route({
    summary: 'List the runs that called its evaluator, newest first',
    access: ANY_ROLE,
    returns: pageOf(RunCalls),
  })
  calls(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Query({ schema: CallsQuery }) query: CallsQuery,
  ): Promise<Page<RunCalls>> {
    return this.callViews.list(caller, arena, query);
  }

  @Get('obstacles')
  @Route({ summary: 'Say what this token would be refused here', access: ANY_ROLE, returns: ArenaObstacles })
  obstacles(@CurrentCaller() caller: Caller, @Param('arena') arena: string): Promise<ArenaObstacles> {
    return this.refusals.inArena(caller, arena);
  }
}
