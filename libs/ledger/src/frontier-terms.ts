import type { CaseSetPins, JsonObject, Policy } from '@heldout/contracts';
import { canonicalJson } from './hashing';

/** What makes scores comparable. When it changes, the frontier starts empty. It is '' where there is none. */
export function frontierTerms(arena: { policy: Policy; config: JsonObject; caseSets: CaseSetPins }): string {
  const { policy, config, caseSets } = arena;
  if (policy.rule !== 'frontier') return '';
  const objectives = policy.objectives?.map(({ metric }) => metric).sort() ?? null;
  return canonicalJson([objectives, config, caseSets.cases?.hash ?? null]);
}
