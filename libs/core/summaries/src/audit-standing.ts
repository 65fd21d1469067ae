import type { Audit } from '@heldout/contracts';

/** An auditor that cannot see the evidence agrees with no verdict. It only finds the chain whole. */
export const CHAIN_ONLY = 'chain only';

export function computedStanding({ outcome, depth }: Audit['body']['computed']): string {
  return outcome === 'concur' && depth === 'chain' ? CHAIN_ONLY : outcome;
}

/** One dissent outweighs any number who concur. A model that concurs beside a bare chain has seen no scores either. */
export function auditStanding(audits: Audit[]): string {
  const standings = audits.flatMap(({ body: { computed, model } }) => {
    const checked = computedStanding(computed);
    return checked === CHAIN_ONLY && model.outcome === 'concur' ? [checked] : [checked, model.outcome];
  });
  return ['dissent', 'concur', CHAIN_ONLY].find((each) => standings.includes(each)) ?? 'none';
}
