import {
  type ClientFlags,
  connect,
  describeClaim,
  listClaims,
  PARENT_FLAG,
  printError,
  printResult,
  repeated,
  valueOf,
  wholeNumber,
  withChangeFlags,
  withClientFlags,
  withModelFlags,
  withPageFlags,
  YES_FLAG,
} from '@heldout/cli-kit';
import type { ClaimActs } from '@heldout/client';
import { type ClaimsQuery, LIMITS, NewForecast, OutsideRole } from '@heldout/contracts';
import { readTextFile, UsageError } from '@heldout/platform';
import { withNextPage } from '@heldout/wording';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { cancellingCost } from './cancelling-cost';
import { awaitClaim, reportClaim } from './claims/outcome';
import { replicateClaim, replicatePromotion } from './claims/replicate';
import type { ClaimFlags } from './claims/run-claim';

const EXITS = 'exits 0 if supported, 10 if refuted or of no effect, and 11 if neither is accepted';

const ACTS = {
  forecasts: '{"probability": 0.7, "mean": 0.03, "sd": 0.01}',
  design: '{"maxCases": 2000}',
  analysis: '{"summary": "It helps."}',
  challenge: '{"objections": []}',
  objections:
    '{"check": "luck", "severity": "critical", "message": "…", "test": {"kind": "replication", "description": "…"}}',
  resolutions: '{"objection": HASH, "withdraw": true} or {"objection": HASH, "claim": ID}',
};

const rolesAmong = (known: readonly string[]) => (text: string) => {
  const roles = text.split(',').map((role) => role.trim().toLowerCase());
  if (roles.every((role) => known.includes(role))) return roles;
  throw new InvalidArgumentError(`It takes any of ${known.join(', ')}.`);
};

function forecastIn(text: string): NewForecast {
  const [probability, mean, sd, ...extra] = text.split(',');
  const { data } = NewForecast.safeParse({ probability, mean, sd });
  if (data && extra.length === 0) return data;
  throw new InvalidArgumentError(
    'It takes a probability from 0 to 1, or that, a mean and a deviation, as in 0.7,0.03,0.01.',
  );
}

function positive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

export function addClaims(program: Command): void {
  withModelFlags(withClientFlags(withChangeFlags(program.command('claim <arena>'))))
    .description(`ask whether a change helps, and wait: ${EXITS}`)
    .option(...PARENT_FLAG)
    .option(
      '--control <KNOB=VALUE>',
      'a knob of the control, which is otherwise the champion (repeatable)',
      repeated,
    )
    .option('--control-parent <name-or-id>', 'what the control is laid over')
    .option('--metric <name>', 'default: the primary')
    .addOption(new Option('--direction <way>', 'default: the better way').choices(['up', 'down']))
    .option(
      '--smallest-effect <size>',
      "the smallest effect of interest (default: the policy's margin)",
      positive,
    )
    .option('--name <name>', 'a name for the claim')
    .option('--statement <text>', 'the claim in words')
    .option('--refutation <text>', 'what would refute it')
    .option(
      '--forecast <P[,MEAN,SD]>',
      'your chance that it holds, and a normal forecast of the effect',
      forecastIn,
    )
    .option(
      '--cases <n>',
      "the most cases in a trial (default: the policy's)",
      wholeNumber(2, LIMITS.trialCases),
    )
    .option(
      '--outside <roles>',
      'wait for an agent to play these: designer, analyst, skeptic',
      rolesAmong(OutsideRole.options),
    )
    .option(
      '--gemini <roles>',
      'let Gemini play these: theorist, designer, analyst, skeptic',
      rolesAmong(['theorist', ...OutsideRole.options]),
    )
    .option('--question <text>', 'for the theorist to make a claim of')
    .option('--no-replicate', 'review it after one trial')
    .option('--dry-run', 'only show the earlier claims on this comparison, and what would block it')
    .option('--no-wait', 'exit 0 as soon as it is registered')
    .action(async (arena: string, flags: ClaimFlags) =>
      (await import('./claims/run-claim')).runClaim(arena, flags),
    );

  withClientFlags(program.command('replicate <receipt>'))
    .description(`try a promotion again on fresh cases, as a claim: ${EXITS}`)
    .option(...YES_FLAG)
    .action(replicatePromotion);

  addClaimList(program.command('claims').description("list an arena's claims, or act on one"));
}

function addClaimList(claims: Command): void {
  withClientFlags(withPageFlags(claims.command('list <arena>', { isDefault: true })))
    .description("list an arena's claims, newest first")
    .option('--status <status>', 'such as waiting or decided')
    .action(async (arena: string, { status, limit, cursor, ...flags }: ClientFlags & ClaimsQuery) => {
      const page = await connect(flags).claims(arena, { status, limit, cursor });
      printResult(flags, page, ({ items, next }) => withNextPage(listClaims(items), next));
    });

  withClientFlags(claims.command('show <id>'))
    .description('show a claim')
    .action(async (id: string, flags: ClientFlags) =>
      printResult(flags, await connect(flags).claim(id), describeClaim),
    );

  withClientFlags(claims.command('cancel <id>'))
    .description('cancel your claim before its verdict, or your replication')
    .action(async (id: string, flags: ClientFlags) => {
      const client = connect(flags);
      const { proposalId } = await client.claim(id);
      const cost = proposalId && (await cancellingCost(client, proposalId));
      printResult(flags, await client.actOnClaim(id, 'cancel', undefined), describeClaim);
      if (cost) printError(cost);
    });

  withClientFlags(claims.command('wait <id>'))
    .description(`wait for a claim: ${EXITS}`)
    .action(async (id: string, flags: ClientFlags) =>
      reportClaim(flags, await awaitClaim(connect(flags), id)),
    );

  withClientFlags(claims.command('replicate <id>'))
    .description(`replicate a claim again, and wait: ${EXITS}`)
    .option(...YES_FLAG)
    .action(replicateClaim);

  withClientFlags(claims.command('act'))
    .description('play a role in a claim')
    .argument('<id>')
    .addArgument(new Argument('<act>').choices(Object.keys(ACTS)))
    .argument('[record]', 'a JSON object, or @FILE', '{}')
    .addHelpText(
      'after',
      `\nRecords:\n${Object.entries(ACTS)
        .map(([act, record]) => `  ${act.padEnd(12)} ${record}`)
        .join('\n')}`,
    )
    .action(async (id: string, act: keyof typeof ACTS, text: string, flags: ClientFlags) => {
      const record = valueOf(text.startsWith('@') ? readTextFile(text.slice(1), 'record') : text);
      if (typeof record !== 'object' || record === null)
        throw new UsageError(`The record must be @FILE or a JSON object, such as ${ACTS[act]}.`);
      printResult(
        flags,
        await connect(flags).actOnClaim(id, act, record as ClaimActs[typeof act]),
        describeClaim,
      );
    });
}
