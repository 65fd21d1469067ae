import { GateError, type NewProposal, type Policy, wayNamed } from '@heldout/contracts';

/** The way that a proposal is entered under. Null where the policy has none. */
export function wayOf(policy: Policy, { way: name }: NewProposal): string | null {
  const way = wayNamed(policy, name);
  if (way || name == null) return way?.name ?? null;
  throw new GateError('INVALID_FIELD', `way: the arena's policy has no way "${name}".`, {
    field: 'way',
    hint: policy.ways
      ? `It has: ${policy.ways.map((each) => each.name).join(', ')}.`
      : 'It has only one way to win, so leave this out.',
  });
}
