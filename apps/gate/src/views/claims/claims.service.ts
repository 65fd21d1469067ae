import {
  type Caller,
  type Claim,
  CLAIM_ROLES,
  type ClaimsQuery,
  type ClaimStatus,
  type Page,
  type Stations,
} from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadArena } from '../../arenas/state/arena-state';
import { Cursors } from '../../base/cursors';
import { DATABASE } from '../../base/options';
import { claimRow } from '../../features/claims/claim-rows';
import { pageOfIds, sizesOfEntries } from '../page-by-size';
import { claimViews } from './claim-view';

const SHOWN_AT_A_STATION = 5;

@Injectable()
export class ClaimsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  async get(caller: Caller, id: string): Promise<Claim> {
    const row = await claimRow(this.db, caller, id);
    return (await claimViews(this.db, caller, [row]))[0]!;
  }

  async list(caller: Caller, arenaName: string, query: ClaimsQuery): Promise<Page<Claim>> {
    await loadArena(this.db, arenaName);
    const cursors = this.cursors.of('claims', arenaName);
    const rows = await this.db.claim.findMany(
      cursors.newestFirst(query, { arenaName, status: query.status }),
    );
    const { items: ids, next } = pageOfIds(rows, query, cursors, await sizesOfEntries(this.db, rows));
    return { items: await claimViews(this.db, caller, rows.slice(0, ids.length)), next };
  }

  async stations(arenaName: string): Promise<Stations> {
    await loadArena(this.db, arenaName);
    const done = await this.db.claimStep.groupBy({
      by: ['role', 'kind'],
      where: { arenaName },
      _count: true,
    });
    const held = await this.db.claim.groupBy({
      by: ['holder'],
      where: { arenaName, holder: { not: null } },
      _count: true,
    });
    const items: Stations['items'] = [];
    for (const role of CLAIM_ROLES) {
      const holds = held.find(({ holder }) => holder === role)?._count ?? 0;
      const kinds = done.filter((group) => group.role === role);
      const take = SHOWN_AT_A_STATION;
      const holding =
        holds === 0
          ? []
          : await this.db.claim.findMany({
              where: { arenaName, holder: role },
              orderBy: { number: 'asc' },
              take,
            });
      const latest =
        kinds.length === 0
          ? []
          : await this.db.claimStep.findMany({
              where: { arenaName, role },
              orderBy: { seq: 'desc' },
              include: { entry: { select: { at: true } } },
              take,
            });
      items.push({
        role,
        holds,
        done: Object.fromEntries(kinds.map(({ kind, _count }) => [kind, _count])),
        holding: holding.map(({ id, name, status }) => ({ id, name, status: status as ClaimStatus })),
        latest: latest.map(({ hash, seq, claimId, kind, entry }) => ({
          entry: hash,
          seq,
          claim: claimId,
          kind,
          at: entry.at,
        })),
      });
    }
    return { items };
  }
}
