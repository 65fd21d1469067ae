import { Readable } from 'node:stream';
import { Controller, Delete, Get, Post, Req, Res, UseGuards } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Threads } from '../../base/threads/threads';
import { ANY_ROLE, Route } from '../http/route';
import { exchangeMcp, type ReplyHead } from './mcp-exchange';
import { OriginGuard } from './origin.guard';
import { ownClientOptions } from './own-client';

/** Stateless, so that any gate can answer any request. */
@Controller('mcp')
@UseGuards(OriginGuard)
export class McpController {
  constructor(private readonly threads: Threads) {}

  @Post()
  @Route({ summary: 'MCP over streamable HTTP', access: ANY_ROLE })
  async exchange(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const forwarded = Object.entries(request.headers).filter(
      ([name]) => name === 'accept' || name.startsWith('mcp-'),
    );
    const parts = this.threads.relay(exchangeMcp, {
      gate: ownClientOptions(request),
      headers: Object.fromEntries(forwarded) as Record<string, string>,
      bytes: request.body as Uint8Array | undefined,
    });
    const { status, headers } = (await parts.next()).value as ReplyHead;
    await reply
      .status(status)
      .headers(headers)
      .send(Readable.from(parts, { objectMode: false }));
  }

  @Get()
  @ApiExcludeEndpoint()
  @Route({ summary: 'There is no stream to open', access: ANY_ROLE })
  listen(@Res() reply: FastifyReply): void {
    void reply.status(405).header('allow', 'POST').send();
  }

  @Delete()
  @ApiExcludeEndpoint()
  @Route({ summary: 'There is no state to end', access: ANY_ROLE })
  end(@Res() reply: FastifyReply): void {
    this.listen(reply);
  }
}
