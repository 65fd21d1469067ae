import { type Place, placeOf } from '@heldout/contracts';
import type { Caller } from '../caller';
import type { Cells } from '../cells';
import { grading } from './grading';
import type { Stage } from './stage';

// The first side is the champion. It scores 0, and every other side 1, 0 or -1 against it.

const outputOf = ({ sheet }: Cells, cell: number) => sheet.notes.get(cell)?.output;
const scoring = ({ sheet }: Cells, score: number) => ({ [sheet.shape.metrics[0]!.name]: score });

/** Makes each side's output, the champion's first. */
export function running(cells: Cells, caller: Caller): Stage {
  const { sheet } = cells;
  return {
    ...grading(cells, caller),
    awaits: (cell) =>
      outputOf(cells, cell) === undefined &&
      (cell === cells.firstInRow(cell) || sheet.isFilled(cells.firstInRow(cell))),
    take(cell, answer) {
      const metrics = scoring(cells, 0);
      cells.note(cell, { status: 'ok', metrics }, answer);
      sheet.note(cell, { output: answer.output });
      const champion = cells.firstInRow(cell);
      // Where the champion has no output, there is nothing to judge.
      if (cell === champion || outputOf(cells, champion) === undefined) sheet.record(cell, metrics);
      return undefined;
    },
  };
}

/** Puts an output and the champion's before the judge, in the order that the case's seed gives. */
export function judging(cells: Cells, caller: Caller): Stage {
  const { sheet, job } = cells;
  const placeAt = (cell: number) => {
    const { at, repeat } = cells.positionOf(cell);
    return placeOf(job.seeds[at]!, repeat);
  };
  return {
    draws: false,
    awaits: (cell) => outputOf(cells, cell) !== undefined,
    askedFor(cell) {
      const own = outputOf(cells, cell)!;
      const champions = outputOf(cells, cells.firstInRow(cell))!;
      return {
        call: { ...cells.callFor(cell), outputs: placeAt(cell) === 0 ? [own, champions] : [champions, own] },
        wantsArtifacts: false,
      };
    },
    take(cell, { metrics, log }) {
      const winner = metrics['winner'] as Place | null;
      const place = placeAt(cell);
      sheet.record(cell, scoring(cells, winner === null ? 0 : winner === place ? 1 : -1));
      const trace = sheet.notes.get(cell)?.trace as object | undefined;
      sheet.note(cell, { judged: { place, winner }, trace: trace && { ...trace, judge: log } });
      return undefined;
    },
    async probe() {
      const { setback, output } = await caller.probe(cells.probeCall);
      if (output === undefined) return setback;
      return (await caller.probe({ ...cells.probeCall, outputs: [output, output] })).setback;
    },
  };
}
