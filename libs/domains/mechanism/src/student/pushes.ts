import { type Layout, NOWHERE } from '../world/layout';

const UNREACHABLE = 127;

/**
 * At `4 * cell + direction`: 1 if pushing an object that way from that cell brings it nearer to a plate, and takes
 * it off none. A push can seldom be undone, so the student makes no other until these have failed it.
 */
export function usefulPushes({ neighbours, plates }: Layout): Uint8Array {
  const useful = new Uint8Array(neighbours.length);
  for (const plate of plates) {
    const distances = new Uint8Array(neighbours.length / 4).fill(UNREACHABLE);
    distances[plate] = 0;
    const queue = [plate];
    for (const cell of queue)
      for (let back = 0; back < 4; back++) {
        const from = neighbours[4 * cell + back]!;
        if (from === NOWHERE || neighbours[4 * from + back] === NOWHERE) continue;
        if (distances[from] === UNREACHABLE) {
          distances[from] = distances[cell]! + 1;
          queue.push(from);
        }
        if (distances[from]! > distances[cell]! && !plates.includes(from)) useful[4 * from + (back ^ 2)] = 1;
      }
  }
  return useful;
}
