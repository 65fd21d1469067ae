import { type Arena, casesIn, type Proposal } from '@heldout/contracts';

/** Beside a private set, the reserve holds the only fresh cases. */
export const replicatesOnReserve = ({ caseSets }: Arena): boolean => caseSets.cases !== undefined;

export function costOfReplicating(arena: Arena): string {
  const { caseSets, hasEvaluator } = arena;
  const calls = hasEvaluator ? ' Each case calls the grader for both sides.' : '';
  if (!replicatesOnReserve(arena))
    return `It runs one more trial on fresh cases, which counts against this token's quota.${calls} It spends none of the arena's alpha.`;
  const size = caseSets.reserveCases ? ` of ${casesIn(caseSets.reserveCases)} cases` : '';
  return `It uses up the arena's only reserve${size}. No other replication or confirmation can run until an admin loads a new one.${calls}`;
}

export function costOfCancelling({ hasTrial, purpose }: Proposal, arena: Arena): string {
  if (!hasTrial) return 'No trial of it is open, so cancelling it spends nothing more.';
  const usedReserve = purpose === 'confirmation' || (purpose === 'replication' && replicatesOnReserve(arena));
  const isClaim = purpose === 'claim' || purpose === 'replication';
  const spent = usedReserve
    ? ', and the reserve stays used up'
    : isClaim
      ? ''
      : `, and its alpha stays spent${arena.caseSets.cases ? ', as does its wear on the private set' : ''}`;
  return `Its trial has begun. The scores so far are thrown away${spent}. Trying it again takes a new trial.`;
}

/** Undefined where it only goes on with the calls that its trial lacks. */
export function costOfRetrying({ hasTrial }: Proposal, { caseSets }: Arena): string | undefined {
  if (hasTrial) return undefined;
  const wear = caseSets.cases ? ', and wears the private set again' : '';
  return `The champion or the config has changed since it failed, so it begins a new trial. That spends more alpha${wear}.`;
}

export const COST_OF_CANCELLING_A_SWEEP =
  'The cases that it has counted stay readable, and stay charged to its token. It cannot be taken up again.';
