import { type Caller, GateError } from '@heldout/contracts';
import { bearerOf, MetricsRegistry } from '@heldout/platform';
import type { Database } from '@heldout/store';
import {
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Inject,
  Injectable,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { arenaMeant, assertOperates } from '../../base/access/reach';
import { NOT_OPEN_YET, Opening } from '../../base/opening';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { unavailable } from '../../base/unavailable';
import { TokensService } from '../../features/tokens/tokens.service';
import { type Access, ROUTE_ACCESS } from './route';

/** Reading and revoking start no work, so they need not wait for the config. */
const SERVED_WHILE_CLOSED = ['GET', 'HEAD', 'DELETE'];

type GuardedRequest = FastifyRequest<{ Params: { arena?: string }; Querystring: { arena?: unknown } }> & {
  caller?: Caller;
};

export const CurrentCaller = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<GuardedRequest>().caller,
);

/** Guards every route: one that states no access is closed to all. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly rate: RateLimiterMemory;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly reflector: Reflector,
    private readonly tokens: TokensService,
    private readonly opening: Opening,
    private readonly metrics: MetricsRegistry,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
  ) {
    this.rate = new RateLimiterMemory({ points: limits.requestsPerMinute, duration: 60 });
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ROUTE_ACCESS, context.getHandler()) ?? [];
    if (access === 'public') return true;

    const request = context.switchToHttp().getRequest<GuardedRequest>();
    if (access === 'scraper') return this.admitScraper(request.headers.authorization);
    const caller = await this.authenticate(request.headers.authorization);
    await this.countRequest(caller);
    if (!access.includes(caller.role)) {
      throw new GateError('FORBIDDEN', `The role "${caller.role}" may not do this.`, {
        hint: `Use a token with the role ${access.join(' or ')}.`,
      });
    }
    // From here on an arena goes by its full name.
    for (const given of [request.params, request.query])
      if (typeof given.arena === 'string') given.arena = arenaMeant(caller, given.arena);
    this.assertOpenTo(request);
    request.caller = caller;
    return true;
  }

  private async admitScraper(header: string | undefined): Promise<true> {
    if (this.metrics.admits(header)) return true;
    if (this.metrics.hasScrapeToken)
      throw new GateError('UNAUTHENTICATED', 'Metrics need the scrape token.', {
        hint: 'Send HELDOUT_METRICS_TOKEN as a bearer token.',
      });
    const secret = bearerOf(header);
    const caller = secret ? await this.tokens.identify(secret) : null;
    if (caller?.role !== 'admin')
      throw new GateError(caller ? 'FORBIDDEN' : 'UNAUTHENTICATED', "Metrics need an admin's token.", {
        hint: 'To give a scraper a token that opens nothing else, start the gate with HELDOUT_METRICS_TOKEN.',
      });
    await assertOperates(this.db, caller);
    return true;
  }

  private assertOpenTo({ method, headers }: GuardedRequest): void {
    if (this.opening.isOpen || SERVED_WHILE_CLOSED.includes(method)) return;
    if (!this.tokens.isApplyingConfig(bearerOf(headers.authorization))) throw unavailable(NOT_OPEN_YET);
  }

  private async authenticate(header: string | undefined): Promise<Caller> {
    const secret = bearerOf(header);
    const caller = secret ? await this.tokens.identify(secret) : null;
    if (caller) return caller;
    if (secret && (await this.tokens.isShut(secret)))
      throw new GateError(
        'UNAUTHENTICATED',
        'The token has been shut since the gate was restored from a backup.',
        {
          hint: 'An admin can reopen it with "heldout review".',
        },
      );
    throw new GateError(
      'UNAUTHENTICATED',
      secret ? 'The token is unknown or revoked.' : 'The request has no bearer token.',
      {
        hint: 'Send "Authorization: Bearer TOKEN", which an admin can give you. Then GET /v1/arenas and /v1/arenas/{arena}/guide; see /llms.txt.',
      },
    );
  }

  private async countRequest({ id }: Caller): Promise<void> {
    await this.rate.consume(id).catch((refusal: unknown) => {
      throw new GateError(
        'RATE_LIMITED',
        `This token has made ${this.limits.requestsPerMinute} requests within a minute.`,
        {
          hint: 'Slow down; "?wait=60" saves polling.',
          retryAfterSeconds: Math.max(1, Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000)),
        },
      );
    });
  }
}
