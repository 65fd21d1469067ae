import { type ClientOptions, HeldoutClient } from '@heldout/client';
import type { DomainRegistry } from '@heldout/scoring';
import { readBody } from '../http/read-body';

export interface McpRequest {
  gate: ClientOptions;
  headers: Record<string, string>;
  bytes: Uint8Array | undefined;
}

export interface ReplyHead {
  status: number;
  headers: Record<string, string>;
}

/** Yields the head of the reply, and then its bytes. The SDK parses and spells each message whole, so this is for a thread. */
export async function* exchangeMcp(
  { gate, headers, bytes }: McpRequest,
  domains: DomainRegistry,
): AsyncIterable<ReplyHead | Uint8Array> {
  const parsedBody = readBody(bytes);
  // Imported here, so that the gate's other threads start without them.
  const { createMcpServer } = await import('@heldout/mcp');
  const { createMcpHandler } = await import('@modelcontextprotocol/server');
  // The tools never change, and a stream left open for news of them would keep a gate from draining.
  const handler = createMcpHandler(() => createMcpServer(new HeldoutClient(gate), domains.worldKinds), {
    maxSubscriptions: 0,
  });
  const request = new Request('http://gate/mcp', {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
  });
  const response = await handler.fetch(request, { parsedBody });
  yield { status: response.status, headers: Object.fromEntries(response.headers) };
  if (response.body) yield* response.body as AsyncIterable<Uint8Array>;
}
