import { askAll } from './ask-all';
import { boundedText } from './bounded-log';
import { Command, type Limits } from './command/command';
import type { Unreplied } from './command/exchanged';
import type { Answer, Answers, Asked, Attachments, Grader, RunStep, Scorer } from './evaluator';
import type { OpenStep } from './isolation/open-step';
import {
  type Fault,
  fault,
  faultOfTrouble,
  gradingRequestOf,
  logOf,
  requestOf,
  shownOutputOf,
} from './protocol';
import { membersOf } from './reply/json-members';
import { type Output, RUNNING } from './reply/read-output';
import type { Secrets } from './secrets';
import { hintAtHidden } from './sight/notes';

/** Submitted code could ask for a wait, and it holds up every arena. */
const LONGEST_WAIT_MS = 60_000;

/** Runs a strategy where it meets neither the answer nor the score, and has only its output graded. */
export class TwoSteps implements Scorer {
  private readonly runner: Command<Output>;

  constructor(
    private readonly run: RunStep,
    private readonly opened: OpenStep,
    private readonly grader: Grader,
    private readonly limits: Omit<Limits, 'reuse'> & { batch?: number },
  ) {
    this.runner = new Command(opened.launch, opened.host, RUNNING, { ...limits, reuse: false });
  }

  async callAll(asked: Asked[]): Promise<Answers> {
    const answers = await this.runAll(asked);
    const outputs = answers.flatMap((ran, index) =>
      ran?.kind === 'scored' ? { ran, index, ...asked[index]! } : [],
    );
    const questions = outputs.map(({ ran, call, wantsArtifacts }) => ({
      line: gradingRequestOf(call, ran.output!),
      files: {},
      tree: undefined,
      call,
      wantsArtifacts,
    }));
    const graded = await askAll(this.grader, questions, this.limits);
    outputs.forEach(({ ran, index, wantsArtifacts }, at) => {
      answers[index] = graded[at] && this.together(ran, graded[at], wantsArtifacts);
    });
    return answers;
  }

  /** The first step alone. */
  async runAll(asked: Asked[]): Promise<Answers> {
    const { secrets } = this.opened.launch;
    const questions = asked.map(({ call, wantsArtifacts }) => ({
      line: requestOf({ ...call, caseJson: onlyFields(call.caseJson, this.run.sees) }),
      files: call.strategy.files,
      tree: call.tree,
      call,
      wantsArtifacts,
    }));
    return (await this.runner.exchange(questions)).map((ran) => {
      if (!('reply' in ran)) return this.blame(ran);
      const { reply, attachments } = ran;
      const log = logOf(reply, ran.log);
      return reply.kind === 'output'
        ? {
            kind: 'scored',
            metrics: {},
            output: reply.json,
            log,
            ...shownOutputOf(readable(reply.json), secrets),
            ...attachments,
          }
        : { ...this.weigh(faultOfTrouble(reply, secrets, log)), ...attachments };
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.runner.close(), this.grader.close()]);
  }

  private together(ran: Answer, graded: Answer, wantsArtifacts: boolean): Answer {
    const { secrets } = this.opened.launch;
    // The output may hold a secret of the first step, and the grader may quote it.
    const words = {
      log: boundedText([ran.log.trimEnd(), graded.log].filter(Boolean).join('\n'), secrets),
      shownOutput: ran.shownOutput,
      ...(graded.kind !== 'scored' && { why: secrets.blank(graded.why) }),
    };
    // An output was drawn, so the call did reach the evaluator.
    const reached: Answer = graded.kind === 'unreached' ? { ...graded, kind: 'outage' } : graded;
    return { ...reached, ...words, ...(wantsArtifacts && joined(ran, graded, secrets)) };
  }

  /**
   * A crash is final where nothing but the strategy can have caused it. A provider, or the machine, is given another try,
   * and so is each case of a batch. Submitted code can print too many replies, which must not end the run.
   */
  private blame({ fault: { kind, summary, log, isOfBatch }, cause }: Unreplied): Fault {
    const isOwn =
      kind === 'crashed' && !isOfBatch && (cause === 'cap' || (cause === undefined && !this.run.network));
    const blamed = isOwn ? 'failed' : cause === 'miscount' ? 'crashed' : kind;
    return {
      ...fault(blamed, `in its run step, ${summary}`, hintAtHidden(log, this.run, this.opened.sight)),
      ...(isOwn && { isCrash: true }),
      ...(isOfBatch && { isOfBatch }),
    };
  }

  private weigh(said: Fault): Fault {
    if (said.kind !== 'outage') return said;
    if (!this.run.network)
      return fault('failed', 'its run step asked for a retry, though it has no network', said.log);
    return { ...said, retryAfterMs: said.retryAfterMs && Math.min(said.retryAfterMs, LONGEST_WAIT_MS) };
  }
}

/** A text without its quotes, and anything else as it was written, so that a long number keeps its digits. */
const readable = (json: string) => (json.startsWith('"') ? (JSON.parse(json) as string) : json);

function onlyFields(caseJson: string, fields: string[]): string {
  if (caseJson === 'null') return caseJson;
  const seen = [...membersOf(caseJson)].filter(([name]) => fields.includes(name));
  return `{${seen.map(([name, { text }]) => `${JSON.stringify(name)}:${text}`).join(',')}}`;
}

/** The grader's come first and keep their names, so that submitted code can neither replace nor crowd them out. */
function joined(ran: Attachments, graded: Attachments, secrets: Secrets): Attachments {
  const graders = (graded.artifacts ?? []).map(({ name, base64 }) => ({
    name,
    base64: secrets.blankBytes(Buffer.from(base64, 'base64')).toString('base64'),
  }));
  const others = (ran.artifacts ?? []).filter(({ name }) => !graders.some((own) => own.name === name));
  return { artifacts: [...graders, ...others], omitted: [...(graded.omitted ?? []), ...(ran.omitted ?? [])] };
}
