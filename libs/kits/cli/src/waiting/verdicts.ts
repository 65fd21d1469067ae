import type { HeldoutClient } from '@heldout/client';
import {
  FAILURE_ARTIFACT,
  type Proposal,
  type Receipt,
  type Sweep,
  type SweepSummary,
} from '@heldout/contracts';
import { asCounted } from '@heldout/decision';
import { count, counted, duration } from '@heldout/wording';
import { EXIT } from '../exit';
import { printError, withProgress } from '../output/print';
import { describeReceipt } from '../output/receipt';
import { describeSlices, meansBySlice, type SliceMeans } from '../output/slices';

const QUIET_WAIT_MS = 5000;

/** Failures end a trial quickly, so the evidence of a long one is not worth fetching to look for them. */
const MOST_CASES_READ = 2000;

export type Outcome = Proposal & {
  receipt: Receipt | null;
  challengerFailures?: number;
  failure?: string;
  slices?: SliceMeans[];
};

export function progressOf({ status, progress }: Proposal | SweepSummary): string {
  const left =
    'secondsLeft' in progress && progress.secondsLeft !== null
      ? `, about ${duration(progress.secondsLeft)} left`
      : '';
  if (progress.cases === null) return status;
  if ('recount' in progress) return `${status}: recount ${progress.recount} of the faults`;
  return `${status}: ${count(progress.cases)} of ${count(progress.maxCases)} cases${left}`;
}

export async function awaitOutcome(client: HeldoutClient, id: string): Promise<Outcome> {
  const ended = await watchingWorkers(
    client,
    withProgress((show) => client.waitForProposal(id, show && ((proposal) => show(progressOf(proposal))))),
  );
  return withReceipt(client, ended);
}

export function awaitSweep(client: HeldoutClient, id: string): Promise<Sweep> {
  return watchingWorkers(
    client,
    withProgress((show) => client.waitForSweep(id, show && ((sweep) => show(progressOf(sweep))))),
  );
}

/** For a sweep that nobody else wants: stopping the command cancels it. */
export function awaitOwnSweep(client: HeldoutClient, id: string): Promise<Sweep> {
  const cancel = () => void client.cancelSweep(id).catch(() => process.exit(EXIT.fault));
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  return awaitSweep(client, id).finally(() => process.off('SIGINT', cancel).off('SIGTERM', cancel));
}

export async function noteMissingWorkers(client: HeldoutClient, { ifJobsWait = false } = {}): Promise<void> {
  const fleet = await client.fleet().catch(() => undefined);
  for (const name of fleet?.queuesInUse ?? []) {
    const isTaken = fleet?.workers.some(({ queues }) => queues.includes(name));
    // A queue is left out while it has a trial whose progress is hidden.
    const hasJobs = fleet?.queues.find((queue) => queue.name === name)?.oldestJobSeconds !== 0;
    const hasOtherPin = fleet?.workers.some(({ queues }) =>
      queues.map(withoutPin).includes(withoutPin(name)),
    );
    const remedy = hasOtherPin
      ? 'The workers have other files for that evaluator than the arena has registered. Restart them, or run "heldout apply".'
      : 'An evaluator needs "serve" or a "worker" started with --config.';
    if (!isTaken && (hasJobs || !ifJobsWait))
      printError(`Note: no worker takes ${withoutPin(name)} yet. ${remedy}`);
  }
}

const withoutPin = (queue: string) => queue.split('@')[0];

function watchingWorkers<T>(client: HeldoutClient, work: Promise<T>): Promise<T> {
  const timer = setTimeout(() => void noteMissingWorkers(client, { ifJobsWait: true }), QUIET_WAIT_MS);
  const noted = new Set<string>();
  const pauses = setInterval(() => void notePauses(client, noted), QUIET_WAIT_MS);
  return work.finally(() => [timer, pauses].forEach(clearTimeout));
}

/** Tells of a pause once, however often it is prolonged. */
async function notePauses(client: HeldoutClient, noted: Set<string>): Promise<void> {
  for (const { name, pausedSeconds } of (await client.fleet().catch(() => undefined))?.queues ?? []) {
    if (!pausedSeconds) noted.delete(name);
    else if (!noted.has(name)) {
      noted.add(name);
      printError(
        `Note: the evaluator of ${name} asked for a pause, of which about ${duration(pausedSeconds)} is left.`,
      );
    }
  }
}

export async function withReceipt(client: HeldoutClient, proposal: Proposal): Promise<Outcome> {
  const receipt = proposal.receiptId ? await client.receipt(proposal.receiptId) : null;
  if (receipt?.body.purpose === 'frontier')
    return { ...proposal, receipt, failure: await failureOf(client, receipt) };
  if (!receipt?.details || receipt.body.claim || receipt.details.cases > MOST_CASES_READ)
    return { ...proposal, receipt, slices: receipt ? await slicesOf(client, receipt) : undefined };
  const failed = (await client.evidence(receipt.id)).filter(
    ({ sides }) => sides['challenger']?.status !== 'ok',
  );
  return { ...proposal, receipt, challengerFailures: failed.length, slices: await slicesOf(client, receipt) };
}

/** Where a slice's guardrail refused a challenger, the overall means hide why. */
export async function slicesOf(
  client: HeldoutClient,
  { id, body, details }: Receipt,
): Promise<SliceMeans[] | undefined> {
  if (!details?.guardrail?.slice || body.purpose === 'frontier') return undefined;
  return meansBySlice(asCounted(await client.evidence(id), details.faults), details.guardrail.metric);
}

/** Why it crashed or was infeasible, in the evaluator's words. */
export async function failureOf(client: HeldoutClient, { details }: Receipt): Promise<string | undefined> {
  const failure = details?.artifacts?.find(({ name }) => name === FAILURE_ARTIFACT);
  return failure && new TextDecoder().decode((await client.artifact(failure.hash)).bytes);
}

export function describeOutcome(outcome: Outcome): string {
  const { id, status, cause, receipt, challengerFailures: failures } = outcome;
  const failed = failures
    ? `\nIt failed on ${counted(failures, 'case')}, and scored worst there. Where there are practice cases, "heldout practice" shows the cause of any failure on them.`
    : '';
  if (receipt) return describeReceipt(receipt, outcome.failure) + failed + describeSlices(outcome.slices);
  if (cause === null) return `Proposal ${id} is ${progressOf(outcome)}`;
  return `Proposal ${id} is ${status}. ${cause}${status === 'failed' ? `\nTo run its unscored cases: heldout proposals retry ${id}${cause.includes('the evaluator') ? "\nTo see the evaluator's own words: heldout practice" : ''}` : ''}`;
}

export function exitCodeOf({ verdict }: Proposal): number {
  const codes: Record<string, number> = {
    promoted: EXIT.ok,
    passed: EXIT.ok,
    refused: EXIT.refused,
    confirmed: EXIT.ok,
    unconfirmed: EXIT.refused,
    inconclusive: EXIT.inconclusive,
    frontier: EXIT.ok,
    dominated: EXIT.refused,
    infeasible: EXIT.refused,
    crashed: EXIT.refused,
    supported: EXIT.ok,
    refuted: EXIT.refused,
    'no-effect': EXIT.refused,
    underpowered: EXIT.inconclusive,
  };
  return codes[verdict ?? ''] ?? EXIT.fault;
}
