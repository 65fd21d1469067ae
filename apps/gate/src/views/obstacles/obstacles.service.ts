import {
  type ArenaObstacles,
  beatChampion,
  type Caller,
  GateError,
  type Receipt,
  type ReceiptObstacles,
  type RegistrationBody,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type ArenaState, assertOpen, casesOfTrial, loadArena } from '../../arenas/state/arena-state';
import { checkQuota } from '../../base/access/quotas';
import { DATABASE } from '../../base/options';
import { checkDailyLimit } from '../../contest/intake/daily-limit';
import { barrierTo } from '../../contest/kinds/barriers';
import type { TrialKind } from '../../contest/kinds/trial-kind';
import { TrialKinds } from '../../contest/kinds/trial-kinds';
import { sourceOf } from '../../contest/sweeps/sweep-source';
import { assertNotLapsed } from '../../features/check/lapse';
import { assertMayReplicate, assertSameConfig } from '../../features/claims/claim-trials';
import { replicationKind } from '../../features/claims/claim.kinds';

const NO_PASS = 'It is no passed check that waits to be promoted.';
const NO_PROMOTION = 'It is no promotion.';

/** What the gate would refuse a token, by the checks that the acts themselves make. So a page can offer only the rest. */
@Injectable()
export class ObstaclesService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly kinds: TrialKinds,
  ) {}

  async inArena(caller: Caller, name: string): Promise<ArenaObstacles> {
    const state = await loadArena(this.db, name);
    return {
      propose: await obstacleTo(caller, state, async () => {
        await this.admit(caller, state, this.kinds.forChallengers(state), casesOfTrial(this.domains, state));
        await checkDailyLimit(this.db, caller, state);
      }),
      practise: await obstacleTo(caller, state, async () => {
        await sourceOf(this.db, this.domains, state, caller, { cases: 1 });
        await checkQuota(this.db, caller.id, { trials: 0, cases: 1 });
      }),
      replicate: await obstacleTo(caller, state, () => this.admitReplication(caller, state)),
    };
  }

  async onReceipt(caller: Caller, { arena, body, promotion }: Receipt): Promise<ReceiptObstacles> {
    const state = await loadArena(this.db, arena);
    const promote = () => assertNotLapsed(this.db, state, body.registration);
    const replicate = async () => {
      const plan = await this.db.entry.findUniqueOrThrow({ where: { hash: body.registration } });
      assertSameConfig(state, (JSON.parse(plan.body) as RegistrationBody).config);
      await this.admitReplication(caller, state);
    };
    return {
      promote: body.verdict === 'passed' && !promotion ? await obstacleTo(caller, state, promote) : NO_PASS,
      replicate: beatChampion(body.verdict) ? await obstacleTo(caller, state, replicate) : NO_PROMOTION,
    };
  }

  private admitReplication(caller: Caller, state: ArenaState): Promise<void> {
    assertMayReplicate(caller, state);
    return this.admit(caller, state, replicationKind);
  }

  private async admit(caller: Caller, state: ArenaState, kind: TrialKind, cases = 1): Promise<void> {
    const barrier = await barrierTo(kind, caller.id, this.db, this.domains, state);
    if (barrier) throw barrier;
    await checkQuota(this.db, caller.id, { trials: 1, cases });
  }
}

async function obstacleTo(
  caller: Caller,
  state: ArenaState,
  check: () => Promise<void>,
): Promise<string | null> {
  if (caller.role !== 'admin' && caller.role !== 'proposer') return 'It takes a proposer or an admin.';
  try {
    assertOpen(state);
    await check();
    return null;
  } catch (error) {
    if (error instanceof GateError) return error.message;
    throw error;
  }
}
