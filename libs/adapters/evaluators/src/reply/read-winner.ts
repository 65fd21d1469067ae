import type { JsonObject } from '@heldout/contracts';
import { type Dialect, GRADING, isRaised, type Reading, type Scores, troubleIn } from './read-reply';

const SHAPE = '{winner: 0, 1 or null}, {failed: "why"} or {retry: "why"}';
/** By how each is written in JSON. */
const WINNERS = new Map([
  ['0', 0],
  ['1', 1],
  ['"0"', 0],
  ['"1"', 1],
  ['null', null],
  ['"tie"', null],
]);

const JUDGING: Dialect<Scores> = { key: 'winner', shape: SHAPE, read: readWinner };

export const dialectOf = ({ pairwise }: { pairwise?: boolean }): Dialect<Scores> =>
  pairwise ? JUDGING : GRADING;

function readWinner(said: JsonObject): Reading {
  const { log, failed, retry } = said;
  const winner = WINNERS.get(JSON.stringify(said['winner']));
  if (winner !== undefined && !isRaised(failed) && !isRaised(retry))
    return { reply: { kind: 'scored', metrics: { winner }, log } };
  const trouble = troubleIn({ ...said, metrics: undefined });
  return trouble ? { reply: { ...trouble, log } } : { problem: `a reply must be ${SHAPE}` };
}
