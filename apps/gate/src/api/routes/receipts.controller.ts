import type { Readable } from 'node:stream';
import {
  type Caller,
  CaseLines,
  Entry,
  Evidence,
  type Page,
  pageOf,
  Receipt,
  ReceiptObstacles,
  ReceiptsQuery,
} from '@heldout/contracts';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ObstaclesService } from '../../views/obstacles/obstacles.service';
import { CaseLineViews } from '../../views/receipts/case-lines';
import { ReceiptsService } from '../../views/receipts/receipts.service';
import { CurrentCaller } from '../http/access.guard';
import { ADMINS, ANY_ROLE, Route } from '../http/route';
import { sendStream } from '../http/streams';

@Controller('v1/receipts')
export class ReceiptsController {
  constructor(
    private readonly receipts: ReceiptsService,
    private readonly caseLines: CaseLineViews,
    private readonly refusals: ObstaclesService,
  ) {}

  @Get()
  @Route({ summary: 'List receipts, newest first', access: ANY_ROLE, returns: pageOf(Receipt) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: ReceiptsQuery }) query: ReceiptsQuery,
  ): Promise<Page<Receipt>> {
    return this.receipts.list(caller, query);
  }

  @Get(':id')
  @Route({ summary: 'Read a receipt', access: ANY_ROLE, returns: Receipt })
  get(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Receipt> {
    return this.receipts.get(caller, id);
  }

  @Get(':id/registration')
  @Route({ summary: 'Read the entry that fixed its plan beforehand', access: ANY_ROLE, returns: Entry })
  registration(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Entry> {
    return this.receipts.registration(caller, id);
  }

  @Get(':id/obstacles')
  @Route({
    summary: 'Say what this token would be refused on a receipt',
    access: ANY_ROLE,
    returns: ReceiptObstacles,
  })
  async obstacles(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<ReceiptObstacles> {
    return this.refusals.onReceipt(caller, await this.receipts.get(caller, id));
  }

  @Get(':id/lines')
  @Route({ summary: "Say where in the set's file each of its cases is", access: ADMINS, returns: CaseLines })
  async lines(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<CaseLines> {
    return this.caseLines.of(await this.receipts.get(caller, id));
  }

  @Get(':id/evidence')
  @Route({ summary: 'Read the scores behind a receipt', access: ANY_ROLE, returns: Evidence })
  async evidence(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return sendStream(reply, 'application/json', await this.receipts.evidenceText(caller, id));
  }
}
