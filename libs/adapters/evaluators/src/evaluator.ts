import type {
  ArtifactFile,
  EvaluatorAnswer,
  EvaluatorCall,
  EvaluatorPin,
  FileTree,
} from '@heldout/contracts';

/** A literal, or where to find a secret. `file` is absolute. */
export type ValueSource = string | { env: string; prefix?: string } | { file: string; prefix?: string };

/** What a config file says of the files around it. Every path is absolute. */
export interface Project {
  folder: string;
  privateSets: string[];
  practiceSets: string[];
  /** The config file, the files that secrets are read from, and whatever else the worker keeps. */
  secrets: string[];
  /** The names of the champions' files. One of these beside a grader is a draft, and no part of it. */
  strategyFiles: string[];
  /** The grading commands of all its evaluators. */
  graders: Step[];
}

export interface Caps {
  memoryMb: number;
  processes: number;
  diskMb: number;
}

export interface SandboxSettings extends Caps {
  hide: string[];
}

/** One command of an evaluator. Every path is absolute. */
export interface Step {
  /** Names it in messages, as in `evaluators.grader.run`. */
  field: string;
  command: string[];
  /** The command as the file has it, which is the same on every machine. */
  typed: string[];
  env: Record<string, ValueSource>;
  network: boolean;
  pin: string[];
  read: string[];
  write: string[];
}

export interface RunStep extends Step {
  sees: string[];
}

/** Holds no resolved secret. */
export interface EvaluatorSpec<Settings = unknown> {
  name: string;
  version: string;
  timeoutMs: number;
  concurrency: number;
  ratePerMinute?: number;
  /** The most requests that a command or a URL gets at once. */
  batch?: number;
  /** A strategy always gets the same scores on a case. */
  repeatable?: boolean;
  /** The grader only says which of two outputs it prefers. */
  pairwise?: boolean;
  project: Project;
  sandbox: SandboxSettings | 'none';
  /** Runs the strategy, so that the command or the URL only grades what came out. */
  run?: RunStep;
  /** The key of the transport that reaches its grader, and what that made of its own fields. */
  transport: string;
  settings: Settings;
  /** If the grader is a command. */
  grade?: Step;
}

export const stepsOf = ({ run, grade }: EvaluatorSpec): Step[] =>
  [run, grade].filter((step) => step !== undefined);

/** What could be read of a reply's `artifacts`, and what could not. */
export interface Attachments {
  artifacts?: ArtifactFile[];
  omitted?: { name: string; why: string }[];
}

export type Answer = EvaluatorAnswer & Attachments;

/** In the order asked. Where a batch ended early, its fault stands at the first call without an answer, and the rest have none. */
export type Answers = (Answer | undefined)[];

export interface Asked {
  call: EvaluatorCall;
  wantsArtifacts: boolean;
}

/** What a command or a URL is asked. */
export interface Question {
  line: string;
  /** Written to a command's working folder. */
  files: Record<string, string>;
  /** Mounted there. It is the call's, wherever `files` are the strategy's. */
  tree: FileTree | undefined;
  /** Says whose call this is. Only calls on one strategy, in one scope, may share a process. */
  call: EvaluatorCall;
  wantsArtifacts: boolean;
}

/** A command or a URL that answers with scores. */
export interface Grader {
  ask(question: Question): Promise<Answer>;
  /** Used in place of `ask` under `batch`. A grader that lacks it is asked one question after another. */
  askAll?(questions: Question[]): Promise<Answers>;
  close(): Promise<void>;
}

export interface Scorer {
  /** The calls must be of one strategy. Never rejects. Artifacts are read only if they are wanted. */
  callAll(asked: Asked[]): Promise<Answers>;
  /** Calls in flight end as outages, and later ones as unreached. */
  close(): Promise<void>;
}

export interface Evaluator extends Scorer {
  readonly spec: EvaluatorSpec;
  call(call: EvaluatorCall, wantsArtifacts?: boolean): Promise<Answer>;
  /** Undefined for one that has no command. */
  readonly pin?: EvaluatorPin;
  /** What its sandboxes show and hide so far, for its operator. A grader that misses a file may not say so. */
  notes(): string[];
}
