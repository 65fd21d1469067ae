import type { Caller, CallsQuery, Digest, Page, RunCalls } from '@heldout/contracts';
import type { Database, Prisma } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type ArenaState, loadArena } from '../../arenas/state/arena-state';
import { maySee } from '../../base/access/sight';
import { Cursors } from '../../base/cursors';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { toPage } from '../../base/paging';
import { hidesRunsFrom } from '../arenas/hidden-runs';

/** The calls that an arena's runs made to its evaluator. */
@Injectable()
export class CallViews {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
  ) {}

  async list(caller: Caller, arenaName: string, query: CallsQuery): Promise<Page<RunCalls>> {
    await loadArena(this.db, arenaName);
    const cursors = this.cursors.of('calls', arenaName);
    const runs = await this.db.run.findMany({
      ...cursors.newestFirst(query, calling(caller, arenaName, query.since)),
      select: { id: true, number: true, proposalId: true, evaluations: true, createdAt: true },
    });
    const proposals = await this.db.proposal.findMany({
      where: { id: { in: runs.flatMap(({ proposalId }) => proposalId ?? []) } },
      select: { id: true, name: true },
    });
    return toPage(runs, query, cursors.after, ({ id, proposalId, evaluations, createdAt }) => ({
      sweepId: proposalId === null ? id : null,
      proposalId,
      name: proposals.find((proposal) => proposal.id === proposalId)?.name ?? null,
      calls: evaluations,
      createdAt: createdAt.toISOString(),
    }));
  }

  async totals(caller: Caller, state: ArenaState, since: string): Promise<Digest['calls']> {
    const sums = await this.db.run.groupBy({
      by: ['kind'],
      where: calling(caller, state.name, since),
      _sum: { evaluations: true },
    });
    const sumOf = (kind: string) => sums.find((each) => each.kind === kind)?._sum.evaluations ?? 0;
    const isPastRetention = Date.parse(since) < Date.now() - this.limits.sweepRetentionMs;
    return {
      trials: (await hidesRunsFrom(this.db, caller, state)) ? null : sumOf('trial'),
      practice: sumOf('sweep'),
      isPartial: isPastRetention && state.pastEvaluations > 0,
    };
  }
}

/** A hidden trial is left out whole for a token that may not see it: even when it last ran would tell how long. */
function calling(caller: Caller, arenaName: string, since: string | undefined): Prisma.RunWhereInput {
  const after = since === undefined ? undefined : { gt: new Date(since) };
  return {
    arenaName,
    hidden: maySee(caller, true) ? undefined : false,
    evaluations: { gt: 0 },
    // A run whose calls all failed has made no progress.
    OR: after && [{ createdAt: after }, { progressedAt: after }, { endedAt: after }],
  };
}
