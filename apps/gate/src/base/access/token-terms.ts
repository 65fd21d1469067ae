import {
  type Caller,
  DEFAULT_TEAM,
  GateError,
  type NewToken,
  type Quota,
  type Role,
  type Token,
} from '@heldout/contracts';
import type { TokenRow } from '@heldout/store';

/** What a token may do, as its row holds it. A quota that is not given is undefined. */
export function termsOfToken({
  name,
  role,
  team = DEFAULT_TEAM,
  arenas,
  quota = {},
  seesScores = false,
}: NewToken) {
  if (seesScores && role !== 'auditor')
    throw new GateError('INVALID_FIELD', 'seesScores: only an auditor can be given it.', {
      field: 'seesScores',
      hint: 'An admin sees scores already, and a proposer must not.',
    });
  return {
    name,
    role,
    teamName: team,
    arenas: [...new Set(arenas)],
    seesScores,
    ...quotaColumns(role, quota),
  };
}

export function callerOf({ id, name, role, teamName, arenas, seesScores }: TokenRow): Caller {
  return {
    id,
    name,
    role: role as Role,
    ...(teamName !== DEFAULT_TEAM && { team: teamName }),
    arenas: arenas.length > 0 ? arenas : null,
    seesScores: seesScores || role === 'admin',
  };
}

export function quotaColumns(role: string, { trials, cases, bytes }: Quota) {
  if (role === 'proposer' || (trials ?? cases ?? bytes ?? null) === null)
    return { quotaTrials: trials, quotaCases: cases, quotaBytes: bytes };
  throw new GateError('INVALID_FIELD', 'Only a proposer can have a quota.', {
    field: 'quota',
    hint: 'Viewers and auditors run nothing, and an admin could make itself another token.',
  });
}

/** The fields in which a token differs from its declaration. What it is trusted to see never changes under one secret. */
export function changesTo(
  token: Token,
  { name, role, arenas, quota = {}, seesScores = false }: NewToken,
): string[] {
  const fixed =
    role !== token.role ? 'role' : role === 'auditor' && seesScores !== token.seesScores && 'seesScores';
  if (fixed)
    throw new GateError('WRONG_STATE', `The token "${token.name}" exists, and its ${fixed} cannot change.`, {
      field: fixed,
      hint: `Revoke ${token.id}, and declare a new secret.`,
    });
  const reach = (names?: string[] | null) => [...new Set(names)].sort().join();
  const differs = {
    name: name !== token.name,
    arenas: reach(arenas) !== reach(token.arenas),
    quota: (['trials', 'cases', 'bytes'] as const).some(
      (unit) => quota[unit] !== undefined && quota[unit] !== token.quota[unit],
    ),
  };
  return Object.entries(differs).flatMap(([field, isDifferent]) => (isDifferent ? field : []));
}
