import type { Page } from '@heldout/contracts';
import { allItems } from '../replies';
import { type ClientOptions, type Request, Transport } from '../transport';

/** Builds a path in which every interpolated value stays one segment. */
export const path = (parts: TemplateStringsArray, ...values: string[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));

/** Each file of this folder adds one job's calls to the class before it, so that all are methods of one client. */
export class Requests {
  protected readonly transport: Transport;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
  }

  protected getAll<T>(route: string, query?: Request['query']): Promise<T[]> {
    return allItems((cursor) => this.get<Page<T>>(route, { ...query, cursor }));
  }

  protected async stream(route: string, query?: Request['query']): Promise<AsyncIterable<Uint8Array>> {
    return (await this.transport.send('GET', route, { query, streams: true }))
      .body as AsyncIterable<Uint8Array>;
  }

  protected get<T>(route: string, query?: Request['query']): Promise<T> {
    return this.transport.json('GET', route, { query });
  }

  protected post<T>(route: string, request?: Request): Promise<T> {
    return this.transport.json('POST', route, request);
  }
}
