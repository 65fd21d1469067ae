import type { Answer, Asked, Setback } from '@heldout/scoring';

export type Scored = Extract<Answer, { kind: 'scored' }>;

/** One kind of call that a cell needs before it is filled. */
export interface Stage {
  /** Whether the call runs the strategy, so that making it again is a second draw. */
  readonly draws: boolean;
  /** Whether this empty cell is ready for it. */
  awaits(cell: number): boolean;
  askedFor(cell: number): Asked;
  /** Says why, if the reply does not fit the arena's metrics. */
  take(cell: number, answer: Scored): string | undefined;
  /** Makes the same kind of call for the champion, on another case. */
  probe(): Promise<Setback | undefined>;
}
