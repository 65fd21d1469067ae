import { z } from 'zod';

/** It owns whatever names no other. */
export const DEFAULT_TEAM = 'default';
/** Names the queues that all teams share, so no team can have it. */
export const COMMON = 'common';

export const TeamName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,30}$/, 'must be 1 to 31 lower-case letters, digits or dashes')
  .refine((name) => name !== COMMON, `cannot be "${COMMON}", which names the queues that all teams share`);

/** Each team has names of its own. Outside the default team, a full name ends in its team's: `support@acme`. */
export const teamOf = (fullName: string): string => fullName.split('@')[1] ?? DEFAULT_TEAM;
export const withoutTeam = (fullName: string): string => fullName.split('@')[0]!;

/** What a member of `team` means by `name`. */
export function inTeam(name: string, team = DEFAULT_TEAM): string {
  const owner = name.includes('@') ? teamOf(name) : team;
  return owner === DEFAULT_TEAM ? withoutTeam(name) : `${withoutTeam(name)}@${owner}`;
}

/** Whether `said` means that full name, in its own team. */
export const isNamed = (fullName: string, said: string): boolean =>
  inTeam(said, teamOf(fullName)) === fullName;
