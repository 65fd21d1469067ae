import { letOthersRun, mapInSlices } from './in-slices';
import { hasManyValues } from './threads/weight';

let lastTurn: Promise<void> = Promise.resolve();

/**
 * Maps rows that hold stored JSON. One parse cannot be sliced, so each heavy one gets a turn of the event loop that no
 * other shares, whichever request it is for.
 */
export async function parseInTurns<Row, Made>(
  rows: Row[],
  jsonOf: (row: Row) => string,
  parse: (row: Row) => Made,
): Promise<Made[]> {
  const made = new Array<Made>(rows.length);
  const heavy: number[] = [];
  await mapInSlices(rows.entries(), ([index, row]) => {
    if (hasManyValues(jsonOf(row))) heavy.push(index);
    else made[index] = parse(row);
  });
  for (const index of heavy) {
    await (lastTurn = lastTurn.then(letOthersRun));
    made[index] = parse(rows[index]!);
  }
  if (heavy.length > 0) await letOthersRun();
  return made;
}
