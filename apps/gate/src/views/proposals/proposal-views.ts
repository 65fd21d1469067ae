import type { Caller, Page, Proposal, ProposalsQuery } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadArena } from '../../arenas/state/arena-state';
import { foundInReach } from '../../base/access/reach';
import { Cursors } from '../../base/cursors';
import { mapInSlices } from '../../base/in-slices';
import { DATABASE } from '../../base/options';
import { pageOfIds, sizesOfProposals } from '../page-by-size';
import { proposalView, WITH_VIEW, proposalsWhere } from './proposal-view';

@Injectable()
export class ProposalViews {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  async get(caller: Caller, id: string): Promise<Proposal> {
    const row = foundInReach(
      caller,
      await this.db.proposal.findUnique({ where: { id }, include: WITH_VIEW }),
      'proposal',
      id,
    );
    return proposalView(caller, row);
  }

  async list(caller: Caller, arenaName: string, query: ProposalsQuery): Promise<Page<Proposal>> {
    await loadArena(this.db, arenaName);
    const wanted = proposalsWhere(caller, arenaName, query);
    const cursors = this.cursors.of('proposals', arenaName);
    const listed = await this.db.proposal.findMany({
      ...cursors.newestFirst(query, wanted),
      select: { id: true, number: true },
    });
    const { items: ids, next } = pageOfIds(listed, query, cursors, await sizesOfProposals(this.db, listed));
    const rows = await this.db.proposal.findMany({
      where: { ...wanted, id: { in: ids } },
      orderBy: { number: 'desc' },
      include: WITH_VIEW,
    });
    return { items: await mapInSlices(rows, (row) => proposalView(caller, row)), next };
  }
}
