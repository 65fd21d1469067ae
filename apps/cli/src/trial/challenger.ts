import {
  awaitOutcome,
  type ChangeFlags,
  type ClientFlags,
  connect,
  exitCodeOf,
  findParent,
  type Outcome,
  PARENT_FLAG,
  printError,
  readChanges,
  repeated,
  sendAhead,
  splitAssignments,
  valueOf,
  whyWaiting,
  withChangeFlags,
  withClientFlags,
  withCodeNamed,
  withReceipt,
} from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { JsonObject, type NewProposal, type Proposal } from '@heldout/contracts';
import { readTextFile, UsageError } from '@heldout/platform';
import type { Command } from 'commander';

export interface ChallengerFlags extends ClientFlags, ChangeFlags {
  name?: string;
  parent?: string;
  way?: string;
  hypothesis?: string;
  hypothesisFile?: string;
  axis?: string;
  expect?: string[];
  idempotencyKey?: string;
  dryRun?: boolean;
  wait: boolean;
}

export function withChallengerFlags(command: Command): Command {
  return withClientFlags(withChangeFlags(command))
    .option('--name <name>', 'a name for the proposal')
    .option(...PARENT_FLAG)
    .option('--way <name>', "which of the policy's ways it means to win by; default: the first")
    .option('--hypothesis <text>', 'why it should win: text, or a JSON object')
    .option('--hypothesis-file <path>', 'the same, from a file')
    .option('--axis <mechanism>', 'what the hypothesis changes')
    .option(
      '--expect <METRIC=up|down>',
      'a prediction to be scored; down:10% gives a size (repeatable)',
      repeated,
    )
    .option('--idempotency-key <key>', 'the same key returns the first proposal')
    .option('--dry-run', 'only validate')
    .option('--no-wait', 'exit 0 as soon as it is accepted');
}

interface ChallengerRequest {
  client: HeldoutClient;
  body: NewProposal;
  key: string | undefined;
}

/** Files are read first, so that a bad one is told of even with no gate. */
export async function requestOf(arena: string, flags: ChallengerFlags): Promise<ChallengerRequest> {
  const changes = await readChanges(flags);
  const hypothesis = hypothesisOf(flags);
  const client = connect(flags);
  const body: NewProposal = {
    ...(await withCodeNamed(client, arena, changes.patch)),
    commit: changes.commit,
    name: flags.name,
    way: flags.way,
    parent: await findParent(client, arena, flags.parent),
    hypothesis,
  };
  if (!flags.dryRun) await sendAhead(client, arena, changes, flags);
  return { client, body, key: flags.idempotencyKey && encodeURI(flags.idempotencyKey) };
}

/** Waits for its end, unless told not to, and sets the exit code by that. */
export async function follow(
  client: HeldoutClient,
  proposal: Proposal,
  { wait }: ChallengerFlags,
): Promise<Outcome> {
  const why = wait && (await whyWaiting(client, proposal));
  if (why) printError(why);
  const outcome = await (wait ? awaitOutcome(client, proposal.id) : withReceipt(client, proposal));
  if (wait) process.exitCode = exitCodeOf(outcome);
  return { ...outcome, warnings: proposal.warnings };
}

function hypothesisOf({
  hypothesis: typed,
  hypothesisFile,
  axis,
  expect,
}: ChallengerFlags): NewProposal['hypothesis'] {
  const hypothesis = hypothesisFile === undefined ? typed : readTextFile(hypothesisFile, '--hypothesis-file');
  const said = hypothesis?.trimStart().startsWith('{')
    ? (valueOf(hypothesis) as JsonObject | string)
    : hypothesis;
  if (typeof said === 'string' && /^\s*{|^\S+\.json$/.test(said))
    printError(
      'Warning: The hypothesis is no JSON object, so it is kept as prose. A file takes --hypothesis-file.',
    );
  if (axis === undefined && !expect) return said;
  const fields = typeof said === 'string' ? { reasoning: said } : (said ?? {});
  const earlier = JsonObject.safeParse(fields['expected']).data;
  const expected = splitAssignments(expect ?? [], '--expect').map(
    ([metric, text]) => [metric, expectationOf(text)] as const,
  );
  return {
    ...fields,
    ...(axis !== undefined && { axis }),
    ...(expect && { expected: { ...earlier, ...Object.fromEntries(expected) } }),
  };
}

function expectationOf(text: string): unknown {
  const [, direction, size] = /^(up|down)(?::(\d*\.?\d+)%)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!direction)
    throw new UsageError(
      `--expect takes up or down, with a size if you like, as in down:10%, but got "${text}".`,
    );
  return size ? { direction, rel: Number(size) / 100 } : direction;
}
