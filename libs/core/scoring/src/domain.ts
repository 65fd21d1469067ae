import type {
  ArtifactFile,
  CaseRole,
  EvaluatorId,
  JsonObject,
  Metric,
  NewProposal,
  Objection,
  PolicyPatch,
  Scores,
  Strategy,
} from '@heldout/contracts';
import type { ZodType } from 'zod';
import type { PracticeWorld } from './practice-world';
import type { Case, Split } from './seeds';
import type { WorldKind } from './world-kind';

/** A kind of problem. The gate and the workers know a domain through this interface alone. */
export interface Domain<Config extends JsonObject = JsonObject> {
  readonly name: string;
  /** Raised whenever any score could change. Old versions stay registered, so that old receipts replay. */
  readonly version: number;
  /** Whether the same seed and strategy always give the same bits. */
  readonly replaysExactly: boolean;
  /** Fills in defaults, so `{}` is a valid config wherever the domain needs nothing from the operator. */
  readonly configSchema: ZodType<Config>;
  /** For a version that stands beside the one before it: whether a new arena with this unchecked config is its own. */
  claims?(config: JsonObject): boolean;
  /** Arenas that a new gate starts with. */
  readonly builtInArenas: readonly BuiltInArena[];
  /** Checks `{params, files}` and fills in defaults, so that equal strategies have equal ids. */
  strategySchema(config: Config): ZodType<Strategy>;
  /**
   * Whether that can take long on a small strategy too, as where it parses code or follows an operator's patterns. The
   * gate then checks in a thread. The config may be unchecked.
   */
  checksSlowly?(config: JsonObject, strategy: { hasFiles: boolean }): boolean;
  /** Whether what scores its strategies can be given files, which is how blobs arrive. */
  readsBlobs?(config: Config): boolean;
  defaultChampion(config: Config): Strategy;
  defaultPolicy?(config: Config): PolicyPatch;
  /** Where cases are slow: how many variants a generation of `evolve` should try, and on how many cases. */
  readonly searchSize?: { candidates: number; cases: number };
  /** Whether a strategy scores the same on every case, so that a frontier arena runs it once. */
  isDeterministic?(config: Config): boolean;
  /** Whether what scores a strategy is known to keep nothing between calls, so that each is a new draw. */
  isStateless?(config: Config): boolean;
  /** The names of the sets that the operator loads. Without them, cases come from seeds alone. */
  caseSets?(config: Config): Partial<Record<CaseRole, string>>;
  /** The field by which a set's rows are grouped into cases, or `none`. Undefined if the operator has not said. */
  groupField?(config: Config): string | undefined;
  /** An outside program that scores the cases in place of `runCase`, from a queue of its own. */
  evaluator?(config: Config): EvaluatorId;
  /** The first is primary. */
  metrics(config: Config): Metric[];
  /** By metric. They are for people, and no part of a trial's plan. */
  units?(config: Config): Record<string, string>;
  /** The expected share of the cases in each slice. */
  slices(config: Config): Record<string, number>;
  timing(config: Config): CaseTiming;
  sliceOf(testCase: Case, config: Config): string | null;
  /** A throw scores worst for that side, unless it is an `InfrastructureFault`. */
  runCase?(run: CaseRun<Config>): Promise<CaseOutcome>;
  /** For a claim: a strategy that makes a change like the treatment's, but one that should do nothing. */
  placeboFor?(config: Config, treatment: Strategy, control: Strategy): Strategy | undefined;
  /** What is wrong with a claim's design, from what only this domain knows. */
  critique?(config: Config, sides: { treatment: Strategy; control: Strategy; placebo?: Strategy }): Critique;
  /** For a domain whose cases an agent can explore by hand. */
  readonly worlds?: Worlds<Config>;
  /** The names of the artifacts that a traced practice case has, for clients that can show them. */
  readonly practiceArtifacts?: readonly string[];
}

export interface Worlds<Config extends JsonObject = JsonObject> {
  readonly kind: WorldKind;
  open(config: Config, seed: string): PracticeWorld;
}

/** One whose cases the workers' own threads score. */
export type BuiltInDomain<Config extends JsonObject = JsonObject> = Domain<Config> &
  Required<Pick<Domain<Config>, 'runCase'>>;

export const isBuiltIn = (domain: Domain): domain is BuiltInDomain => domain.runCase !== undefined;

export interface Critique {
  /** These end the claim at its design check. */
  blockers: Objection[];
  /** The skeptic raises these. */
  objections: Objection[];
}

export interface BuiltInArena {
  name: string;
  description: string;
  config: JsonObject;
  /** Baselines that are proposed as it opens. */
  proposals?: readonly NewProposal[];
}

export interface CaseTiming {
  /** A guess for one side of one case. It sizes the first shards, until time has been measured. */
  typicalMs: number;
  /** A side that takes longer scores worst. */
  timeoutMs: number;
  /** Caps a shard, whatever its measured time. */
  mostCasesAShard?: number;
}

export interface CaseRun<Config extends JsonObject = JsonObject> {
  config: Config;
  strategy: Strategy;
  case: Case;
  seed: string;
  split: Split;
  /** Whether the caller wants `trace`. Never set in a trial. */
  trace: boolean;
  /** Whether the caller wants `artifacts`. */
  artifacts?: boolean;
  signal: AbortSignal;
}

export const FAILURE_STATUSES = ['failed', 'crashed', 'timeout', 'out-of-budget', 'invalid-score'] as const;
export type FailureStatus = (typeof FAILURE_STATUSES)[number];

export type CaseOutcome = { trace?: unknown; artifacts?: ArtifactFile[] } & (
  | {
      status: 'ok';
      metrics: Scores;
      /** For each metric whose score was capped, what it was before. */
      uncapped?: Scores;
      /** False keeps its scores in a frontier arena, and scores worst in any other. */
      feasible?: boolean;
      /** The constraints that it breaks, in words. */
      violations?: string[];
    }
  | { status: FailureStatus; failure: string }
);

/** The fault lies with the machinery, not the strategy: the case is retried and never scored. */
export class InfrastructureFault extends Error {
  override readonly name = 'InfrastructureFault';
}
