import type { EvaluatorCall } from '@heldout/contracts';
import { boundedText } from './bounded-log';
import { Command, type Limits, type Unreplied } from './command/command';
import type { Answer, Attachments, Grader, RunStep, Scorer } from './evaluator';
import type { OpenStep } from './isolation/open-step';
import { type Fault, fault, faultOfTrouble, gradingRequestOf, logOf, requestOf } from './protocol';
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
    limits: Omit<Limits, 'reuse'>,
  ) {
    this.runner = new Command(opened.launch, opened.host, RUNNING, { ...limits, reuse: false });
  }

  async call(call: EvaluatorCall, wantsArtifacts = false): Promise<Answer> {
    const { secrets } = this.opened.launch;
    const line = requestOf({ ...call, caseJson: onlyFields(call.caseJson, this.run.sees) });
    const ran = await this.runner.exchange({
      line,
      files: call.strategy.files,
      tree: call.tree,
      call,
      wantsArtifacts,
    });
    if (!('reply' in ran)) return this.blame(ran);
    const { reply, attachments } = ran;
    const log = logOf(reply, ran.log);
    if (reply.kind !== 'output')
      return { ...this.weigh(faultOfTrouble(reply, secrets, log)), ...attachments };

    const graded = await this.grader.ask({
      line: gradingRequestOf(call, reply.json),
      files: {},
      tree: undefined,
      call,
      wantsArtifacts,
    });
    // The output may hold a secret of the first step, and the grader may quote it.
    const words = {
      log: boundedText([log.trimEnd(), graded.log].filter(Boolean).join('\n'), secrets),
      ...(graded.kind !== 'scored' && { why: secrets.blank(graded.why) }),
    };
    // An output was drawn, so the call did reach the evaluator.
    const reached: Answer = graded.kind === 'unreached' ? { ...graded, kind: 'outage' } : graded;
    return { ...reached, ...words, ...(wantsArtifacts && joined(attachments ?? {}, graded, secrets)) };
  }

  async close(): Promise<void> {
    await Promise.all([this.runner.close(), this.grader.close()]);
  }

  /** A crash is final where nothing but the strategy can have caused it. A provider, or the machine, is given another try. */
  private blame({ fault: { kind, summary, log }, cause }: Unreplied): Fault {
    const isOwn = kind === 'crashed' && (cause === 'cap' || (cause === undefined && !this.run.network));
    return fault(
      isOwn ? 'failed' : kind,
      `in its run step, ${summary}`,
      hintAtHidden(log, this.run, this.opened.sight),
    );
  }

  private weigh(said: Fault): Fault {
    if (said.kind !== 'outage') return said;
    if (!this.run.network)
      return fault('failed', 'its run step asked for a retry, though it has no network', said.log);
    return { ...said, retryAfterMs: said.retryAfterMs && Math.min(said.retryAfterMs, LONGEST_WAIT_MS) };
  }
}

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
