import type { JsonObject, Scores, Strategy } from '@heldout/contracts';
import { caseAt } from './seeds';

/** A step as it is stored: the body that was sent, and its `StepKind`'s name. */
export type WorldStep = JsonObject & { kind: string };

/**
 * A case that an agent can explore step by step. Every answer is a pure function of the seed and its arguments, so the
 * gate stores only what was asked, and does so before anything is drawn. It runs inside the gate, so it must be quick
 * and run nobody's code. Bodies arrive parsed by the schemas of its `WorldKind`, and replies must suit them.
 */
export interface PracticeWorld<Step extends WorldStep = WorldStep, Model extends JsonObject = JsonObject> {
  /** Throws a `GateError` if this step makes no sense here, or the budget cannot pay for it. */
  checkStep(step: Step, earlier: readonly Step[]): void;
  answer(step: Step, earlier: readonly Step[]): object;
  /** Throws a `GateError` if it cannot be scored. */
  checkModel(model: Model, steps: readonly Step[]): void;
  /** Only with a model may it give a score, or anything of the truth. */
  state(steps: readonly Step[], model: Model | null): object;
  /** For a spreadsheet, under its kind's `hypothesisColumns`. */
  hypothesisRows(steps: readonly Step[], model: Model): Cell[][];
  /** Requests that work here in this order, the model last. */
  examples(): WorldExample[];
  /** What someone sees who looks it up by its seed. */
  view(query: JsonObject): object;
  truth(): object;
  /** What a strategy does here. */
  demonstrate(strategy: Strategy): { metrics: Scores; trace: unknown };
}

export type Cell = string | number | boolean | null;

export interface WorldExample {
  purpose: string;
  /** A step's route, or `model`. */
  route: string;
  body: JsonObject;
}

/** The world that anyone may look up, truth and all: the first case of a sweep with this seed. */
export const openWorldSeed = (seed: string): string => caseAt(seed, 'practice', 0).seed;

/** No sweep or look-up has a negative index, so none of them can show a world on which an agent is scored. */
export const discoverySeed = (seed: string): string => caseAt(seed, 'practice', -1).seed;
