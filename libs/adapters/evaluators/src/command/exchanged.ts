import { BoundedLog } from '../bounded-log';
import type { Attachments } from '../evaluator';
import { type Fault, fault, ofBatch } from '../protocol';
import type { Reply } from '../reply/read-reply';
import type { Secrets } from '../secrets';
import type { Outcome, Request } from './command-process';
import { faultOfSilence, signalOf } from './no-reply';

/** In a smaller batch, a command that skips its bad cases may well be left with one reply. */
const LEAST_TO_TELL_NO_LOOP = 8;

interface Replied<Result> {
  reply: Reply<Result>;
  log: BoundedLog;
  attachments?: Attachments;
}

export interface Unreplied {
  fault: Fault;
  /** `killed` may have come from outside, as when the machine ran out of memory. */
  cause?: 'killed' | 'cap' | 'miscount';
}

/** What came of one request to a command. */
export type Exchanged<Result> = Replied<Result> | Unreplied;

export const causeOf = ({ capPassed, exit }: Outcome): Unreplied['cause'] =>
  capPassed ? 'cap' : signalOf(exit) === 'SIGKILL' ? 'killed' : undefined;

/**
 * A batch's replies are matched to its requests by order alone, so none counts unless all are there. Even before a crash,
 * a line may have been skipped. `hasLooped` says that this command has answered a batch before.
 */
export function matchReplies<Result>(
  outcome: Outcome<Result>,
  { questions, timeoutMs }: Request,
  { secrets, hasLooped }: { secrets: Secrets; hasLooped: boolean },
): Exchanged<Result>[] {
  const { replies, log, hasSpareReply } = outcome.output;
  const asked = questions.length;
  const last = replies.at(-1);
  // What was printed between the replies cannot be told apart, so it goes with the last.
  if (replies.length === asked && !hasSpareReply)
    return replies.map((reply, at) => ({
      reply,
      log: reply === last ? log : new BoundedLog(secrets),
      attachments: outcome.attachments[at],
    }));

  const miscount = (kind: 'broken' | 'crashed', gave: string): Unreplied[] => {
    const summary = `it gave ${gave} to a batch of ${asked} requests; under "batch", a command must print one line of JSON for each line that it reads`;
    return [{ fault: ofBatch(fault(kind, summary, log.finish()), asked), cause: 'miscount' }];
  };
  if (hasSpareReply) return miscount('broken', 'too many replies');
  if (outcome.exit?.code !== 0 || !last)
    return [{ fault: ofBatch(faultOfSilence(outcome, timeoutMs), asked), cause: causeOf(outcome) }];
  const readsOneLine =
    !hasLooped && replies.length === 1 && asked >= LEAST_TO_TELL_NO_LOOP && (last as Reply).kind !== 'retry';
  return readsOneLine ? miscount('broken', 'one reply') : miscount('crashed', 'too few replies');
}
