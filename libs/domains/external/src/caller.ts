import type { EvaluatorCall, ShardJob } from '@heldout/contracts';
import type { Answer, Answers, Asked, Line, Setback } from '@heldout/scoring';
import type { ExternalConfig } from './config';

export type Unscored = Exclude<Answer, { kind: 'scored' }>;

/** Makes a job's calls, counts them, and words their faults. */
export class Caller {
  /** A judge's are left out: a strategy's run and its grading are one call. */
  calls = 0;
  hasCalled = false;

  constructor(
    private readonly job: ShardJob,
    private readonly line: Line,
  ) {}

  /** How many cells may be begun, with a call to spare for a probe. */
  get room(): number {
    return (this.job.mostCalls ?? Infinity) - this.calls - 1;
  }

  async call(asked: Asked[]): Promise<Answers> {
    this.hasCalled = true;
    if (!asked[0]!.call.outputs) this.calls += asked.length;
    // An error that names a time to come back is the evaluator's word that it is busy.
    return (await this.line.call(asked)).map((answer) =>
      answer?.kind === 'crashed' && answer.retryAfterMs ? { ...answer, kind: 'outage' } : answer,
    );
  }

  /** Any reply shows that the evaluator is up. Its score is thrown away. */
  async probe(call: EvaluatorCall): Promise<{ setback?: Setback; output?: string }> {
    const hindrance = await this.line.clear();
    if (hindrance) return { setback: hindrance };
    const answer = (await this.call([{ call, wantsArtifacts: false }]))[0]!;
    if (answer.kind === 'scored') return { output: answer.output };
    return answer.kind === 'failed'
      ? {}
      : { setback: this.setbackBy(answer, 'a probe of the champion failed too: ') };
  }

  /** The evaluator's own words may quote a case, so a fault in a trial or on private cases is told without them. */
  setbackBy({ kind, summary, why, log, retryAfterMs, isFinal }: Unscored, lead = ''): Setback {
    const words = why === summary ? log.trim().slice(-300) : why;
    const told = this.job.split === 'trial' || this.job.secret || !words ? summary : `${summary} (${words})`;
    return {
      ...this.fault(lead + told, isFinal ?? kind === 'broken'),
      timedOut: kind === 'timeout',
      waitMs: retryAfterMs,
    };
  }

  fault(what: string, final: boolean): Setback {
    const { evaluator } = this.job.config as ExternalConfig;
    return { fault: { message: `the evaluator "${evaluator}": ${what}`, final } };
  }
}
