import { isIPv6 } from 'node:net';
import { type ClientOptions, HeldoutClient } from '@heldout/client';
import { bearerOf } from '@heldout/platform';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/**
 * For a client of this same gate under the caller's token, so that what acts for a caller meets every guard and limit.
 * The address is the socket's own, never one from a header.
 */
export function ownClientOptions({ socket, headers }: FastifyRequest): ClientOptions {
  const { localAddress = '', localPort = 0 } = socket;
  const url = `http://${isIPv6(localAddress) ? `[${localAddress}]` : localAddress}:${localPort}`;
  return { url, token: bearerOf(headers.authorization), patienceMs: 0 };
}

export const CallersClient = createParamDecorator(
  (_: unknown, context: ExecutionContext) =>
    new HeldoutClient(ownClientOptions(context.switchToHttp().getRequest())),
);
