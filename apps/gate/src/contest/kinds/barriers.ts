import { contends, GateError } from '@heldout/contracts';
import type { DomainRegistry } from '@heldout/scoring';
import type { Transaction } from '@heldout/store';
import { caseSetView, declaredSet, loadedSet } from '../../arenas/case-sets/set-rows';
import { type ArenaState, scoresOnce } from '../../arenas/state/arena-state';
import { evaluationsLeft, LEAST_FOR_A_TRIAL, outOfEvaluations } from '../../runs/state/allowance';
import type { TrialKind } from './trial-kind';
import { roleFor } from './trial-kinds';

/** Why the arena can begin no trial of this kind until an admin acts, if that is so. */
export async function barrierTo(
  kind: TrialKind,
  proposerId: string,
  db: Transaction,
  domains: DomainRegistry,
  state: ArenaState,
): Promise<GateError | undefined> {
  const barrier = kind.barrier?.(state);
  if (barrier) return barrier;
  const role = await roleFor(kind, db, state, proposerId);
  if (state.shutSeq !== null && role !== 'practiceCases')
    return new GateError(
      'AWAITS_REVIEW',
      'The gate was restored from a backup, and this arena may have forgotten what its trials have used.',
      { hint: 'An admin opens it with "heldout review".' },
    );
  const name = declaredSet(domains, state, role);
  const set = await loadedSet(db, state, role);
  const hint = 'An admin can load one with "heldout apply".';
  if (name === undefined && role === 'reserveCases')
    return new GateError('WRONG_STATE', 'The arena has no reserve.', {
      hint: 'Give its config reserveCases.',
    });
  if (name === undefined && role === 'practiceCases')
    return new GateError(
      'WRONG_STATE',
      'Beside a private set, claims run on practice cases, and the arena has none.',
      {
        hint: 'An admin can give its config practiceCases.',
      },
    );
  // The verifier would refuse such a trial, and a ledger cannot take an entry back.
  if (name !== undefined && role === 'cases' && !contends(kind.purpose) && !kind.casesFor)
    return new GateError(
      'WRONG_STATE',
      `A private set takes no "${kind.purpose}" trial, since it is outside the set's budget.`,
    );
  if (name !== undefined && !set)
    return new GateError('WRONG_STATE', `The set "${name}" has not been loaded.`, { hint });
  if (set && caseSetView(set, state).status !== 'in-use')
    return new GateError(
      'CASES_RETIRED',
      `The set "${name ?? ''}" is retired: ${role === 'cases' ? `it has had its maxTrials of ${state.policy.maxTrials ?? set.trials}` : 'a reserve is used once'}. It takes a new set to go on.`,
      { hint },
    );
  // One call, and one to probe with should it crash.
  const least = scoresOnce(domains, state) ? 2 : LEAST_FOR_A_TRIAL;
  return ((await evaluationsLeft(db, state))?.unspent ?? Infinity) < least ? outOfEvaluations() : undefined;
}
