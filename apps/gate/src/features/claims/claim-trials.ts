import type { ClaimHistory } from '@heldout/claims';
import { type Actor, type Caller, GateError } from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';
import type { DomainRegistry } from '@heldout/scoring';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { checkQuota } from '../../base/access/quotas';
import { queueProposal } from '../../contest/proposals/enqueue';
import { barrierTo } from '../../contest/kinds/barriers';
import { claimKind, CONFIG_CHANGED, replicationKind } from './claim.kinds';

export function assertSameConfig({ config }: ArenaState, registered: unknown): void {
  if (!sameJson(config, registered))
    throw new GateError('WRONG_STATE', CONFIG_CHANGED, { hint: 'Claim it anew.' });
}

export function assertMayReplicate({ role }: Caller, { caseSets }: ArenaState): void {
  if (role === 'admin' || !caseSets.cases) return;
  throw new GateError(
    'FORBIDDEN',
    "Here the only fresh cases are the reserve, which is an admin's to spend.",
    { hint: 'Ask an admin.' },
  );
}

/** A claim's trial waits in the arena's one queue, as a proposal. Throws why it cannot, and returns its id. */
export async function queueTrial(
  arena: LockedArena,
  domains: DomainRegistry,
  history: ClaimHistory,
  payer: Actor,
): Promise<string> {
  const { tx, state } = arena;
  const { name, sides, config, replicates } = history.claim;
  const kind = (history.verdict ?? replicates) ? replicationKind : claimKind;
  const reservedCases = history.last('design')!.body.maxCases;
  arena.assertOpen();
  assertSameConfig(state, config);
  const barrier = await barrierTo(kind, payer.id, tx, domains, state);
  if (barrier) throw barrier;
  await checkQuota(tx, payer.id, { trials: 1, cases: reservedCases });

  return queueProposal(arena, payer, {
    purpose: kind.purpose,
    name,
    claimId: history.id,
    strategyId: sides.treatment,
    parentId: sides.control!,
    reservedCases,
  });
}
