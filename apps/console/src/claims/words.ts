import type { Claim } from '@heldout/contracts';
import { changesInBrief } from '../words/changes';

export const titleOf = ({ name, diff }: Claim): string => name ?? (changesInBrief(diff) || 'No change');

/** For a claim with no verdict. */
export function stateInWords({ status, holder, cause }: Claim): string {
  if (status === 'blocked') return 'The design check blocked it, so no trial ran.';
  if (status === 'waiting') return `It waits for an outside agent to play the ${holder ?? 'next role'}.`;
  return cause ?? `It is with the ${holder ?? 'replicator'}.`;
}
