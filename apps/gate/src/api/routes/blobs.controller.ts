import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { BlobId, BlobOffer, type Caller, GateError, MissingBlobs } from '@heldout/contracts';
import { Body, Controller, Get, Param, Post, Put, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { validate } from '../../base/validation';
import { DownloadsService } from '../../features/blobs/downloads.service';
import { UploadsService } from '../../features/blobs/uploads.service';
import { CurrentCaller } from '../http/access.guard';
import { renewBodyDeadline } from '../http/body-deadline';
import { ANY_ROLE, PROPOSERS, Route } from '../http/route';

const BYTES = 'application/octet-stream';

@Controller('v1/blobs')
export class BlobsController {
  constructor(
    private readonly uploads: UploadsService,
    private readonly downloads: DownloadsService,
  ) {}

  @Post('missing')
  @Route({
    summary: "Ask which of a strategy's blobs must be sent",
    access: PROPOSERS,
    returns: MissingBlobs,
  })
  async missing(
    @CurrentCaller() caller: Caller,
    @Body({ schema: BlobOffer }) offer: BlobOffer,
  ): Promise<MissingBlobs> {
    return { missing: await this.uploads.missing(caller, offer) };
  }

  @Put(':hash')
  @ApiConsumes(BYTES)
  @ApiBody({
    required: true,
    description: 'The file itself, not a form, with a Content-Length. Its content type is ignored.',
    schema: { type: 'string', format: 'binary' },
  })
  @Route({ summary: 'Send a binary or large file, under its SHA-256', access: PROPOSERS, returns: BlobId })
  async send(
    @CurrentCaller() caller: Caller,
    @Param('hash') hash: string,
    @Req() { raw }: FastifyRequest,
  ): Promise<BlobId> {
    try {
      const blob = validate(BlobId, { hash, bytes: lengthOf(raw) });
      await this.uploads.receive(caller, blob, bodyOf(raw));
      return blob;
    } finally {
      // After a refusal the rest is read and dropped, since a broken connection would lose the reason.
      raw.resume();
    }
  }

  /** A fault half-way breaks the connection, so it cannot pass for an end. */
  @Get(':hash')
  @Route({ summary: "Stream a strategy's blob", access: ANY_ROLE, returns: z.string(), mediaType: BYTES })
  async read(
    @CurrentCaller() caller: Caller,
    @Param('hash') hash: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const chunks = this.downloads.read(caller, hash);
    // What goes wrong before the first chunk can still be told as a problem.
    const { value: first } = await chunks.next();
    const stream = Readable.from(chunks, { objectMode: false });
    stream.push(first);
    reply.type(BYTES).header('content-security-policy', "default-src 'none'; sandbox");
    return stream;
  }
}

function lengthOf({ headers }: IncomingMessage): number {
  if (headers['content-length'] !== undefined) return Number(headers['content-length']);
  throw new GateError('MALFORMED_REQUEST', 'A blob needs a Content-Length.', {
    hint: 'Send a file of known size, as "curl -T FILE" does.',
  });
}

async function* bodyOf(request: IncomingMessage): AsyncIterable<Uint8Array> {
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      renewBodyDeadline(request);
      yield chunk as Uint8Array;
    }
  } catch {
    throw new GateError('MALFORMED_BODY', 'The upload broke off, and nothing of it was kept.', {
      hint: 'Send it again.',
    });
  }
}
