import { deserialize, serialize } from 'node:v8';
import { mapInSlices } from '../in-slices';
import { jsonBehind } from '../unparsed';
import { isHeavy, MOST_LIGHT_VALUES, weightOf } from './weight';

/** Plain data on its way to or from a thread. Copying heavy data whole would stall the event loop, so that goes in pieces. */
export type Parcel = { whole: unknown } | { pieces: Uint8Array[] };

type Path = (string | number)[];

/** Members of the list or object at `path`. One that is heavy itself comes empty, and later pieces fill it. */
type Piece = { path: Path; names?: string[]; values: unknown[] } | { path: Path; json: string };

export async function pack(data: unknown): Promise<Parcel> {
  if (!isHeavy(data)) return { whole: data };
  return { pieces: await mapInSlices(piecesOf([data], []), serialize) };
}

export async function unpack(parcel: Parcel): Promise<unknown> {
  if ('whole' in parcel) return parcel.whole;
  const root: unknown[] = [];
  await mapInSlices(parcel.pieces, (bytes) => add(deserialize(bytes) as Piece, root));
  return root[0];
}

function* piecesOf(container: object, path: Path): Iterable<Piece> {
  const json = jsonBehind(container);
  if (json !== undefined) {
    yield { path, json };
    return;
  }

  const names = Array.isArray(container) ? undefined : Object.keys(container);
  const { length } = names ?? (container as unknown[]);
  let values: unknown[] = [];
  let room = MOST_LIGHT_VALUES;
  for (let index = 0; index < length; index++) {
    const step = names?.[index] ?? index;
    const member = (container as Record<string, unknown>)[step];
    const weight = weightOf(member, MOST_LIGHT_VALUES);
    const isSplit = weight > MOST_LIGHT_VALUES && typeof member === 'object';
    values.push(isSplit ? emptied(member) : member);
    room -= 1 + weight;
    if (room >= 0 && index < length - 1) continue;

    yield { path, names: names?.slice(index + 1 - values.length, index + 1), values };
    values = [];
    room = MOST_LIGHT_VALUES;
    if (isSplit) yield* piecesOf(member!, [...path, step]);
  }
}

const emptied = (container: unknown): object => (Array.isArray(container) ? [] : {});

function add(piece: Piece, root: object): void {
  const container = piece.path.reduce<object>(
    (outer, step) => (outer as Record<string, object>)[step]!,
    root,
  );
  if ('json' in piece) {
    Object.assign(container, JSON.parse(piece.json));
  } else if (piece.names) {
    // Defined and not assigned, since a row of a set may have a column named "__proto__".
    for (const [index, name] of piece.names.entries())
      Object.defineProperty(container, name, {
        value: piece.values[index],
        enumerable: true,
        writable: true,
        configurable: true,
      });
  } else {
    (container as unknown[]).push(...piece.values);
  }
}
