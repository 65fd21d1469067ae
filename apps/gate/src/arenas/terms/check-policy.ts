import {
  balancesClasses,
  casesIn,
  GateError,
  hasFrontier,
  isPairwise,
  type Policy,
  withoutCaps,
} from '@heldout/contracts';
import { policyProblems } from '@heldout/decision';
import type { DomainRegistry } from '@heldout/scoring';
import { declaredSet, slicesOf } from '../case-sets/set-rows';
import type { ArenaState } from '../state/arena-state';

type Terms = Pick<ArenaState, 'domain' | 'config' | 'caseSets'>;

export function checkPolicy(
  wanted: Policy,
  domains: DomainRegistry,
  terms: Terms,
  fieldPrefix: string,
): Policy {
  const set = terms.caseSets.cases;
  const size = set?.size;
  // Asking for every row is asking for every group.
  const policy = set ? { ...wanted, maxCases: Math.min(wanted.maxCases, casesIn(set)) } : wanted;
  // Until its cases are loaded, an arena's slices are unknown. They are checked at the load.
  const awaitsCases = size === undefined && declaredSet(domains, terms, 'cases') !== undefined;
  const slices = awaitsCases
    ? Object.fromEntries(policy.guardrails.map(({ slice = '' }) => [slice, 1]))
    : slicesOf(domains, terms);
  const [problem] = [
    ...policyProblems(policy, domains.get(terms.domain).metrics(withoutCaps(terms.config)), slices),
    ...(hasFrontier(policy) && (isPairwise(terms.config) || balancesClasses(terms.config))
      ? [
          {
            field: 'rule',
            message:
              'A frontier needs plain scores for each design, so it cannot have a pairwise judge or a balanceField',
          },
        ]
      : []),
    ...(wanted.maxCases > (size ?? Infinity)
      ? [{ field: 'maxCases', message: `The set has only ${size ?? ''} cases, and a trial takes each once` }]
      : []),
  ];
  if (!problem) return policy;
  const field = fieldPrefix + problem.field;
  throw new GateError('INVALID_FIELD', `${field}: ${problem.message.replace(/\.$/, '')}.`, {
    field,
    hint: "Check it against the arena's metrics, slices and cases.",
  });
}
