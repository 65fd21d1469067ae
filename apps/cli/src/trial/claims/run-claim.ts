import { geminiTheorist, playRole } from '@heldout/agents';
import {
  assignedValues,
  type ClientFlags,
  connect,
  describeClaim,
  describeDryRun,
  EXIT,
  findParent,
  type ModelFlags,
  printError,
  printResult,
  type ChangeFlags,
  readChanges,
  sendAhead,
  withCodeNamed,
} from '@heldout/cli-kit';
import { meteredGemini } from '@heldout/cli-kit/models';
import type { HeldoutClient } from '@heldout/client';
import { type NewClaim, type NewForecast, OutsideRole } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import { awaitClaim, reportClaim } from './outcome';

export interface ClaimFlags
  extends
    ClientFlags,
    ChangeFlags,
    ModelFlags,
    Pick<NewClaim, 'metric' | 'direction' | 'smallestEffect' | 'statement' | 'refutation'> {
  name?: string;
  parent?: string;
  control?: string[];
  controlParent?: string;
  forecast?: NewForecast;
  cases?: number;
  outside?: OutsideRole[];
  gemini?: string[];
  question?: string;
  replicate: boolean;
  dryRun?: boolean;
  wait: boolean;
}

export async function runClaim(arena: string, flags: ClaimFlags): Promise<void> {
  const { gemini: played = [], question } = flags;
  if (played.includes('theorist') !== (question !== undefined))
    throw new UsageError('--question and --gemini theorist go together.');
  if (played.length > 0 && !flags.wait)
    throw new UsageError('--gemini plays its roles as they come, so it cannot take --no-wait.');
  const gemini =
    played.length > 0 &&
    meteredGemini(flags, { calls: 0, tokens: 0 }, 'Without --gemini the roles are computed.');
  const fallingBack = (role: string) => (why: string) =>
    printError(`The ${role} is computed instead. ${why}`);
  const client = connect(flags);

  let body = await claimOf(client, arena, flags);
  if (gemini && question !== undefined)
    body = await geminiTheorist(client, gemini, { arena, question, given: body }, fallingBack('theorist'));
  const checked = await client.checkClaim(arena, body);
  // The gate would block it too, but keep the slip on its ledger for good.
  if (checked.sides.treatment === checked.sides.control)
    throw new UsageError(
      'The treatment is the same as the control, which by default is the champion. Change one with --set or --control.',
    );
  if (flags.dryRun) {
    printResult(flags, checked, describeDryRun);
    if (checked.blockers.length > 0) process.exitCode = EXIT.inconclusive;
    return;
  }

  let claim = await client.registerClaim(arena, body);
  if (!flags.wait) {
    printResult(flags, claim, describeClaim);
    return;
  }
  for (;;) {
    claim = await awaitClaim(client, claim.id);
    if (!gemini || claim.status !== 'waiting' || !played.includes(claim.holder!)) break;
    await playRole(client, gemini, claim, fallingBack(claim.holder!));
  }
  reportClaim(flags, claim);
}

async function claimOf(client: HeldoutClient, arena: string, flags: ClaimFlags): Promise<NewClaim> {
  const {
    name,
    metric,
    direction,
    smallestEffect,
    statement,
    refutation,
    forecast,
    outside = [],
    gemini = [],
  } = flags;
  const changes = await readChanges(flags);
  const parent = await findParent(client, arena, flags.parent);
  if (!flags.dryRun) await sendAhead(client, arena, changes, flags);
  return {
    name,
    metric,
    direction,
    smallestEffect,
    statement,
    refutation,
    maxCases: flags.cases,
    replicate: flags.replicate,
    treatment: { ...(await withCodeNamed(client, arena, changes.patch)), parent },
    control: {
      params: assignedValues(flags.control, '--control'),
      parent: await findParent(client, arena, flags.controlParent),
    },
    forecasts: forecast && [forecast],
    outside: OutsideRole.options.filter((role) => outside.includes(role) || gemini.includes(role)),
  };
}
