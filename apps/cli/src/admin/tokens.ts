import {
  assignedValues,
  type ClientFlags,
  connect,
  printError,
  printResult,
  repeated,
  withClientFlags,
} from '@heldout/cli-kit';
import type { Role, Token } from '@heldout/contracts';
import { table } from '@heldout/wording';
import type { Command } from 'commander';
import { USE_COLUMNS, useCells } from './use-cells';

export function addTokens(program: Command): void {
  const tokens = program.command('tokens').description('list, create and revoke tokens; change a quota');

  withClientFlags(tokens.command('list', { isDefault: true }))
    .description('list the live tokens')
    .option('--team <team>', 'as the operator, those of another team')
    .action(async (flags: ClientFlags & { team?: string }) => {
      printResult(flags, { items: await connect(flags).tokens(flags), next: null }, ({ items }) =>
        listTokens(items),
      );
    });

  withClientFlags(tokens.command('create <name>'))
    .description('make a token, and print its secret this once')
    .requiredOption('--role <role>', 'viewer, proposer, auditor or admin')
    .option('--arena <arena>', 'limit it to this arena (repeatable)', repeated)
    .option('--team <team>', 'as the operator, make it for another team')
    .option('--sees-scores', 'let an auditor see what feedback: verdict hides')
    .option(
      '--quota <trials=N|cases=N|bytes=N>',
      'the most that a proposer may use in all (repeatable)',
      repeated,
    )
    .action(
      async (
        name: string,
        flags: ClientFlags & {
          role: Role;
          team?: string;
          arena?: string[];
          quota?: string[];
          seesScores?: boolean;
        },
      ) => {
        const client = connect(flags);
        const issued = await client.issueToken({
          name,
          role: flags.role,
          team: flags.team,
          arenas: flags.arena,
          seesScores: flags.seesScores,
          quota: assignedValues(flags.quota, '--quota'),
        });
        const named = flags.team === undefined ? (issued.arenas ?? []) : [];
        const existing = named.length > 0 ? (await client.arenas()).map((arena) => arena.name) : [];
        for (const arena of named.filter((each) => !existing.includes(each)))
          printError(`Note: no open arena is named "${arena}" yet.`);
        if (!flags.json) printError(`Token ${issued.id} (${issued.role}). Its secret is shown only now:`);
        printResult(flags, issued, ({ token }) => token);
      },
    );

  withClientFlags(tokens.command('quota <id> <trials=N|cases=N|bytes=N...>'))
    .description('change a quota; null lifts it, or for bytes restores the default')
    .action(async (id: string, changes: string[], flags: ClientFlags) => {
      printResult(flags, await connect(flags).changeQuota(id, assignedValues(changes, 'quota')), (token) =>
        listTokens([token]),
      );
    });

  withClientFlags(tokens.command('revoke <id>'))
    .description('revoke a token at once, and cancel its work')
    .action(async (id: string, flags: ClientFlags) => {
      await connect(flags).revokeToken(id);
      printResult(flags, { id, revoked: true }, () => `Revoked ${id}.`);
    });
}

export function listTokens(tokens: Token[]): string {
  return table(
    ['id', 'name', 'role', 'arenas', ...USE_COLUMNS, 'created'],
    tokens.map(({ id, name, role, arenas, quota, used, createdAt, shut }) => [
      id,
      name,
      shut ? `${role} (shut)` : role,
      arenas?.join(', ') ?? 'all',
      ...useCells({ quota, used }),
      createdAt,
    ]),
  );
}
