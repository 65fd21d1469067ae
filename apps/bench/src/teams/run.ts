import { printError } from '@heldout/cli-kit';
import { RandomStream } from '@heldout/scoring';
import { count, table } from '@heldout/wording';
import { type Fleet, withFleet } from '../fleet/fleet';
import { JOB_LOCK_MS, Site } from './site';
import { type Account, Team } from './team';

const TEAMS = 10;
const LONGEST_WAIT_MS = 1_800_000;

export interface TeamsBenchOptions {
  proposals: number;
  seed: string;
}

export interface TeamsBenchReport {
  ok: boolean;
  proposals: number;
  faults: string[];
  teams: Account[];
  seconds: number;
}

export const runTeamsBench = (options: TeamsBenchOptions): Promise<TeamsBenchReport> =>
  withFleet((fleet) => run(fleet, options), { HELDOUT_JOB_LOCK_MS: String(JOB_LOCK_MS) });

async function run(fleet: Fleet, { proposals, seed }: TeamsBenchOptions): Promise<TeamsBenchReport> {
  const random = new RandomStream(seed, 'faults');
  const site = await Site.on(fleet, random);
  const teams: Team[] = [];
  for (let index = 0; index < TEAMS; index++)
    teams.push(await Team.make(fleet, site.urls, `team-${index}`, new RandomStream(seed, `team ${index}`)));
  const faults = [1, 2].flatMap(() => random.shuffled(Object.keys(site.faults)));
  const each = Math.ceil(proposals / TEAMS);
  const startedAt = performance.now();

  const proposeUpTo = (rounds: number) =>
    Promise.all(
      teams.map(async (team) => {
        while (team.sent < Math.round((each * rounds) / faults.length)) await team.propose();
      }),
    );
  for (const [round, fault] of faults.entries()) {
    await proposeUpTo(round + 0.5);
    printError(`${fault}…`);
    await Promise.all([site.faults[fault]!(), proposeUpTo(round + 1)]);
  }
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (const team of teams) await team.untilIdle(deadline);
  const seconds = (performance.now() - startedAt) / 1000;

  const accounts: Account[] = [];
  for (const team of teams) accounts.push(await team.account(fleet));
  const ok = accounts.every(
    ({ accepted, withOneReceipt, receipts, openTrials, isVerified }) =>
      isVerified && openTrials === 0 && [accepted, withOneReceipt, receipts].every((total) => total === each),
  );
  return { ok, proposals: each * TEAMS, faults, teams: accounts, seconds };
}

export function formatTeamsBench({ ok, proposals, faults, teams, seconds }: TeamsBenchReport): string {
  return [
    `${count(proposals)} proposals went through two gates, three workers and ${faults.length} faults in ${seconds.toFixed(0)} s.`,
    table(
      ['team', 'accepted', 'with one receipt', 'receipts', 'open trials', 'ledger'],
      teams.map(({ accepted, withOneReceipt, receipts, openTrials, isVerified }, index) => [
        String(index),
        ...[accepted, withOneReceipt, receipts, openTrials].map((total) => count(total)),
        isVerified ? 'verifies' : 'FAILS',
      ]),
    ),
    ok ? 'Each proposal ended in exactly one receipt, and every ledger verifies.' : 'A target is missed.',
  ].join('\n');
}
