import type { EvaluatorAnswer, EvaluatorCall } from '@heldout/contracts';
import { BoundedLog, boundedText } from './bounded-log';
import type { Reply, Trouble } from './reply/read-reply';
import type { Secrets } from './secrets';

export const MAX_REPLY_BYTES = 8 * 1024 * 1024;

export type Fault = Exclude<EvaluatorAnswer, { kind: 'scored' }>;
export type FaultKind = Fault['kind'];

export function requestOf({ strategy: { params, files, blobs }, caseJson, seed }: EvaluatorCall): string {
  return `{"strategy":${JSON.stringify({ params, files, blobs })},"case":${caseJson},"seed":${seed}}`;
}

export function gradingRequestOf({ caseJson, seed }: EvaluatorCall, outputJson: string): string {
  return `{"case":${caseJson},"output":${outputJson},"seed":${seed}}`;
}

export function judgingRequestOf({ caseJson, seed }: EvaluatorCall, outputs: [string, string]): string {
  return `{"case":${caseJson},"outputs":[${outputs.join(',')}],"seed":${seed}}`;
}

export function logOf(reply: { log?: unknown }, output: BoundedLog): string {
  const said = reply.log ?? '';
  output.add('reply', typeof said === 'string' ? said : JSON.stringify(said));
  return output.finish();
}

export function answerOf(reply: Reply, secrets: Secrets, output = new BoundedLog(secrets)): EvaluatorAnswer {
  const log = logOf(reply, output);
  const shown = shownOutputOf(reply.output, secrets);
  if (reply.kind !== 'scored') return { ...faultOfTrouble(reply, secrets, log), ...shown };
  const { metrics, feasible } = reply;
  return { kind: 'scored', metrics, ...(feasible !== undefined && { feasible }), log, ...shown };
}

/** For people to read in practice, so it is cut and blanked as a log is. */
export function shownOutputOf(output: unknown, secrets: Secrets): { shownOutput?: string } {
  if (output === undefined) return {};
  return { shownOutput: boundedText(typeof output === 'string' ? output : JSON.stringify(output), secrets) };
}

export function faultOfTrouble(trouble: Trouble, secrets: Secrets, log: string): Fault {
  const why = boundedText(trouble.why, secrets);
  if (trouble.kind === 'failed') return fault('failed', 'it said that the strategy failed', log, why);
  return withWait(fault('outage', 'it asked for a retry', log, why), trouble.retryAfterMs);
}

/** With no reason from the evaluator, `why` repeats the summary. */
export function fault(kind: FaultKind, summary: string, log = '', why = ''): Fault {
  return { kind, summary, why: why || summary, log };
}

/** Of two waits, as from a header and a body, the longer holds. */
export function withWait(answer: Fault, waitMs: number | undefined): Fault {
  if (waitMs === undefined) return answer;
  return { ...answer, retryAfterMs: Math.max(waitMs, answer.retryAfterMs ?? 0) };
}

/** For a fault that ended a call of `size` requests. */
export const ofBatch = (ended: Fault, size: number): Fault =>
  size > 1 ? { ...ended, isOfBatch: true } : ended;

export const closedBeforeCall = (): Fault => fault('unreached', 'the worker is stopping');
export const closedDuringCall = (): Fault => fault('outage', 'the worker is stopping');
