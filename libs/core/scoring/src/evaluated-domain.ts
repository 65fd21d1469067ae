import type {
  ArtifactFile,
  EvaluatorAnswer,
  EvaluatorCall,
  EvaluatorId,
  JsonObject,
  ShardJob,
} from '@heldout/contracts';
import type { Domain } from './domain';
import type { ScoreSheet } from './score-sheet';

/** A domain whose cases an operator's evaluator scores. */
export interface EvaluatedDomain<Config extends JsonObject = JsonObject> extends Domain<Config> {
  evaluator(config: Config): EvaluatorId;
  evaluateShard(job: ShardJob, line: Line): Promise<EvaluatedShard>;
}

export const isEvaluated = (domain: Domain): domain is EvaluatedDomain => 'evaluateShard' in domain;

/** With what could be read of the reply's artifacts, where they were asked for. */
export type Answer = EvaluatorAnswer & {
  artifacts?: ArtifactFile[];
  omitted?: { name: string; why: string }[];
};

export interface Asked {
  call: EvaluatorCall;
  wantsArtifacts: boolean;
}

/**
 * In the order asked. A fault that ends a whole batch stands at the first call that has no answer, and those after it are
 * undefined. At least one is defined.
 */
export type Answers = (Answer | undefined)[];

/** What a worker provides for one job. */
export interface Line {
  /** Resolves once a call may be made, or with what stands in its way. */
  clear(): Promise<Setback | undefined>;
  /** The most calls that `call` takes at once. They must be of one strategy. */
  readonly batch: number;
  call(asked: Asked[]): Promise<Answers>;
  /** How many turns any worker took before these, in the job's run. */
  takeTurns(turns: number): Promise<number>;
  /** Keeps an encoded sheet where the gate will find it if this worker dies. */
  save(sheet: string): Promise<void>;
  /** Since the job began. */
  elapsedMs(): number;
}

/** Why an attempt ends before its sheet is full. */
export interface Setback {
  /** A `final` one cannot be mended by waiting. */
  fault?: { message: string; final: boolean };
  timedOut?: boolean;
  waitMs?: number;
}

export interface EvaluatedShard extends Setback {
  /** It may be partly filled. What it holds is final, and the next attempt goes on from there. */
  sheet: ScoreSheet;
  calls: number;
  /** Whether this attempt filled any cell. */
  advanced: boolean;
}
