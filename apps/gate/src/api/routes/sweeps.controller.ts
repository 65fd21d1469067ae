import type { Readable } from 'node:stream';
import {
  type Caller,
  ComparisonQuery,
  isUnderway,
  NewSweep,
  type Page,
  pageOf,
  PageQuery,
  Sweep,
  SweepCase,
  SweepComparison,
  SweepSummary,
  WaitQuery,
} from '@heldout/contracts';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { SweepsService } from '../../contest/sweeps/sweeps.service';
import { SweepCases } from '../../views/sweeps/sweep-cases';
import { SweepComparisons } from '../../views/sweeps/sweep-comparisons';
import { SweepViews } from '../../views/sweeps/sweep-views';
import { CurrentCaller } from '../http/access.guard';
import { ANY_ROLE, PROPOSERS, Route } from '../http/route';
import { JSON_LINES, sendStream } from '../http/streams';
import { Waiter } from '../http/waiter';

@Controller('v1')
export class SweepsController {
  constructor(
    private readonly sweeps: SweepsService,
    private readonly scored: SweepCases,
    private readonly comparisons: SweepComparisons,
    private readonly views: SweepViews,
    private readonly waiter: Waiter,
  ) {}

  @Post('arenas/:arena/sweeps')
  @Route({
    summary: 'Score strategies on practice cases',
    access: PROPOSERS,
    returns: Sweep,
    statuses: { 201: 'Ended within `wait`', 202: 'Accepted' },
  })
  async start(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Body({ schema: NewSweep }) body: NewSweep,
    @Query({ schema: WaitQuery }) query: WaitQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Sweep> {
    const { id, warnings } = await this.sweeps.start(caller, arena, body);
    const sweep = await this.get(caller, id, query, reply);
    reply.header('location', `/v1/sweeps/${sweep.id}`).status(isUnderway(sweep) ? 202 : 201);
    return warnings.length > 0 ? { ...sweep, warnings } : sweep;
  }

  @Get('arenas/:arena/sweeps')
  @Route({
    summary: "List an arena's sweeps, newest first, without their results",
    access: ANY_ROLE,
    returns: pageOf(SweepSummary),
  })
  list(
    @Param('arena') arena: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<SweepSummary>> {
    return this.views.list(arena, query);
  }

  @Get('sweeps/:id')
  @Route({ summary: 'Read a sweep', access: ANY_ROLE, returns: Sweep })
  get(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: WaitQuery }) query: WaitQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Sweep> {
    return this.waiter.read(id, query, reply, () => this.views.get(caller, id));
  }

  @Get('sweeps/:id/cases')
  @Route({ summary: "List a sweep's cases", access: ANY_ROLE, returns: pageOf(SweepCase) })
  async cases(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<SweepCase>> {
    return this.scored.page(await this.views.load(caller, id), query);
  }

  @Get('sweeps/:id/comparison')
  @Route({
    summary: 'List the cases that one strategy won and lost against another',
    access: ANY_ROLE,
    returns: SweepComparison,
  })
  async comparison(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: ComparisonQuery }) query: ComparisonQuery,
  ): Promise<SweepComparison> {
    return this.comparisons.page(await this.views.load(caller, id), query);
  }

  @Get('sweeps/:id/export.csv')
  @Route({
    summary: 'Stream one row for each strategy on each case',
    access: ANY_ROLE,
    returns: z.string(),
    mediaType: 'text/csv',
  })
  async csv(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return sendStream(reply, 'text/csv', this.scored.csv(await this.views.load(caller, id)));
  }

  @Get('sweeps/:id/export.jsonl')
  @Route({
    summary: 'Stream one line for each case',
    access: ANY_ROLE,
    returns: SweepCase,
    mediaType: JSON_LINES,
  })
  async jsonLines(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return sendStream(reply, JSON_LINES, this.scored.jsonLines(await this.views.load(caller, id)));
  }

  @Post('sweeps/:id/cancel')
  @Route({ summary: 'Cancel your sweep', access: PROPOSERS, returns: Sweep })
  async cancel(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Sweep> {
    await this.sweeps.cancel(caller, id);
    return this.views.get(caller, id);
  }
}
