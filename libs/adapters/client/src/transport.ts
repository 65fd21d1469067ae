import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@heldout/contracts';
import { streamed } from './streams';

/** The gate answered, and said no. */
export class GateProblem extends Error {
  override readonly name = 'GateProblem';

  constructor(
    readonly problem: Problem,
    readonly retryAfterSeconds?: number,
  ) {
    super(problem.detail);
  }
}

export class GateUnreachable extends Error {
  override readonly name = 'GateUnreachable';
}

export interface ClientOptions {
  url: string;
  token?: string;
  /** How long to ride out a restart, an outage or a rate limit, for requests that are safe to repeat. Default: two minutes. */
  patienceMs?: number;
  /** Told of each fault that is being ridden out. */
  onPause?: (fault: Error) => void;
  /** Told of each warning on a proposal, a sweep or a claim, such as a knob that may be misspelt. */
  onWarning?: (warning: string) => void;
}

export interface Request {
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  /** A repeat changes nothing, though it has no key. */
  isRepeatable?: boolean;
  /** The reply may be larger than memory. */
  streams?: boolean;
  /** A function gives the bytes anew for each attempt, so its request can be repeated. */
  upload?: AsyncIterable<Uint8Array> | (() => AsyncIterable<Uint8Array>);
  uploadBytes?: number;
}

/** The longest `wait`, and time to answer after it. */
const REPLY_TIMEOUT_MS = 90_000;

export class Transport {
  private hasReachedGate = false;

  constructor(private readonly options: ClientOptions) {
    if (!/^https?:\/\//.test(options.url))
      throw new TypeError('url must be one such as http://127.0.0.1:8080.');
  }

  async json<T>(method: string, path: string, request: Request = {}): Promise<T> {
    const response = await this.send(method, path, request);
    if (!response.headers.get('content-type')?.includes('json')) throw this.notAGate(response);
    const reply = (await response.json()) as T & { warnings?: string[] };
    if (method === 'POST') for (const warning of reply.warnings ?? []) this.options.onWarning?.(warning);
    return reply;
  }

  async send(method: string, path: string, request: Request = {}): Promise<Response> {
    const deadline = Date.now() + (this.options.patienceMs ?? 120_000);
    const isRepeatable = request.isRepeatable ?? (method === 'GET' || request.idempotencyKey !== undefined);
    for (;;) {
      try {
        return await this.sendOnce(method, path, request);
      } catch (error) {
        const pauseMs = this.pauseBeforeRetry(error, isRepeatable);
        if (typeof request.upload === 'object' || pauseMs === undefined || Date.now() + pauseMs > deadline)
          throw error;
        this.options.onPause?.(error as Error);
        await sleep(pauseMs);
      }
    }
  }

  private pauseBeforeRetry(error: unknown, isRepeatable: boolean): number | undefined {
    // A gate that has never answered is more likely a wrong address than a restart.
    if (error instanceof GateUnreachable) return isRepeatable && this.hasReachedGate ? 1000 : undefined;
    if (!(error instanceof GateProblem) || error.retryAfterSeconds === undefined) return undefined;
    return isRepeatable || error.problem.status === 429 ? error.retryAfterSeconds * 1000 : undefined;
  }

  private async sendOnce(
    method: string,
    path: string,
    { query = {}, body, idempotencyKey, streams, upload: source, uploadBytes }: Request,
  ): Promise<Response> {
    const { url: base, token } = this.options;
    const url = new URL(base.replace(/\/+$/, '') + path);
    for (const [name, value] of Object.entries(query))
      if (value != null) url.searchParams.set(name, String(value));
    const upload = typeof source === 'function' ? source() : source;
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(idempotencyKey !== undefined && { 'idempotency-key': idempotencyKey }),
      ...(uploadBytes !== undefined && { 'content-length': String(uploadBytes) }),
    };

    // The limit is on the reply's start only, since an export may stream for long.
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(new Error('it did not answer in time')), REPLY_TIMEOUT_MS);
    const signal = upload ? undefined : late.signal;
    const response = await (
      streams || upload
        ? streamed(url, { method, headers, signal, upload })
        : fetch(url, { method, headers, body: JSON.stringify(body), signal })
    )
      .catch((error: unknown) => {
        const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
        throw new GateUnreachable(`Cannot reach the gate at ${url.origin}: ${cause.code ?? cause.message}.`, {
          cause,
        });
      })
      .finally(() => clearTimeout(timer));

    const problem = response.ok ? undefined : Problem.safeParse(await response.json().catch(() => null)).data;
    if (!response.ok && !problem) throw this.notAGate(response);
    this.hasReachedGate = true;
    if (problem) throw new GateProblem(problem, Number(response.headers.get('retry-after')) || undefined);
    return response;
  }

  private notAGate({ status }: Response): GateUnreachable {
    return new GateUnreachable(
      `${new URL(this.options.url).origin} answered ${status}, but not as a gate does.`,
    );
  }
}
