import { mapInSlices } from './in-slices';
import { isHeavy } from './threads/weight';

/** One way to write plain data as JSON. */
export interface Spelling {
  ofLight(value: unknown): string;
  /** The text of a heavy object, if that is at hand. */
  known?(value: object): string | undefined;
  order(names: string[]): string[];
}

export async function spellInSlices(value: unknown, spelling: Spelling): Promise<string> {
  return (await mapInSlices(piecesOf(value, spelling), (piece) => piece)).join('');
}

function* piecesOf(value: unknown, spelling: Spelling): Iterable<string> {
  if (typeof value !== 'object' || value === null || !isHeavy(value)) {
    yield spelling.ofLight(value);
    return;
  }
  const known = spelling.known?.(value);
  if (known !== undefined) {
    yield known;
  } else if (Array.isArray(value)) {
    yield '[';
    yield* piecesOfItems(value, spelling);
    yield ']';
  } else {
    yield '{';
    yield* piecesOfFields(value as Record<string, unknown>, spelling);
    yield '}';
  }
}

function* piecesOfFields(fields: Record<string, unknown>, spelling: Spelling): Iterable<string> {
  let separator = '';
  for (const name of spelling.order(Object.keys(fields))) {
    if (fields[name] === undefined) continue;
    yield `${separator}${spelling.ofLight(name)}:`;
    yield* piecesOf(fields[name], spelling);
    separator = ',';
  }
}

/** A list is halved until its parts are light, since a piece for each number would cost more than spelling it. */
function* piecesOfItems(items: unknown[], spelling: Spelling): Iterable<string> {
  if (items.length === 1) {
    yield* piecesOf(items[0], spelling);
  } else if (isHeavy(items)) {
    const half = items.length >> 1;
    yield* piecesOfItems(items.slice(0, half), spelling);
    yield ',';
    yield* piecesOfItems(items.slice(half), spelling);
  } else {
    yield spelling.ofLight(items).slice(1, -1);
  }
}
