import type { ShardJob, Strategy } from '@heldout/contracts';
import type { Answer, Line, Setback } from '@heldout/scoring';
import type { ExternalConfig } from './config';

export type Unscored = Exclude<Answer, { kind: 'scored' }>;

/** Makes a job's calls, counts them, and words their faults. */
export class Caller {
  calls = 0;

  constructor(
    private readonly job: ShardJob,
    private readonly line: Line,
  ) {}

  /** A cell is begun only with a call to spare for a probe. */
  get mayBeginCell(): boolean {
    return this.calls + 2 <= (this.job.mostCalls ?? Infinity);
  }

  async call(strategy: Strategy, caseJson = 'null', seed: string, wantsArtifacts = false): Promise<Answer> {
    this.calls++;
    // 32 bits suit every language's generator. A run has a scope of its own, so nothing carries over between runs.
    const call = { strategy, caseJson, seed: parseInt(seed.slice(0, 8), 16), scope: this.job.runId };
    const answer = await this.line.call(call, wantsArtifacts);
    // An error that names a time to come back is the evaluator's word that it is busy.
    return answer.kind === 'crashed' && answer.retryAfterMs ? { ...answer, kind: 'outage' } : answer;
  }

  /** Runs the champion on another case. Any reply shows that the evaluator is up, and its score is thrown away. */
  async probe(): Promise<Setback | undefined> {
    const hindrance = await this.line.clear();
    if (hindrance) return hindrance;
    const { strategy, row, seed } = this.job.probe!;
    const answer = await this.call(strategy, row, seed);
    if (answer.kind === 'scored' || answer.kind === 'failed') return undefined;
    return this.setbackBy(answer, 'a probe of the champion failed too: ');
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
