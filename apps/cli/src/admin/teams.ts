import {
  assignedValues,
  type ClientFlags,
  connect,
  printResult,
  repeated,
  withClientFlags,
} from '@heldout/cli-kit';
import type { Team } from '@heldout/contracts';
import { table } from '@heldout/wording';
import type { Command } from 'commander';
import { USE_COLUMNS, useCells } from './use-cells';

export function addTeams(program: Command): void {
  const teams = program
    .command('teams')
    .description('share one gate among teams that see nothing of each other');

  withClientFlags(teams.command('list', { isDefault: true }))
    .description("list the teams, with the rule for each one's Redis user")
    .action(async (flags: ClientFlags) => {
      printResult(flags, { items: await connect(flags).teams(), next: null }, ({ items }) =>
        describeTeams(items),
      );
    });

  withClientFlags(teams.command('create <name>'))
    .description('make a team')
    .option(
      '--quota <trials=N|cases=N|bytes=N>',
      'the most that its tokens may use together (repeatable)',
      repeated,
    )
    .action(async (name: string, flags: ClientFlags & { quota?: string[] }) => {
      const team = await connect(flags).createTeam({ name, quota: assignedValues(flags.quota, '--quota') });
      const next = `Give it an admin: heldout tokens create NAME --role admin --team ${name}`;
      printResult(flags, team, () => `${describeTeams([team])}\n\n${next}`);
    });

  withClientFlags(teams.command('quota <name> <trials=N|cases=N|bytes=N...>'))
    .description("change a team's quota; null lifts it")
    .action(async (name: string, changes: string[], flags: ClientFlags) => {
      const team = await connect(flags).changeTeamQuota(name, assignedValues(changes, 'quota'));
      printResult(flags, team, () => listTeams([team]));
    });
}

const listTeams = (teams: Team[]) =>
  table(
    ['team', ...USE_COLUMNS, 'created'],
    teams.map((team) => [team.name, ...useCells(team), team.createdAt]),
  );

const describeTeams = (teams: Team[]) =>
  [
    listTeams(teams),
    '',
    "A team's workers connect as a Redis user of its own. Give Redis its line, with a new password for PASSWORD:",
    ...teams.map(({ name, redisRule }) => `ACL SETUSER heldout-${name} on >PASSWORD ${redisRule}`),
  ].join('\n');
