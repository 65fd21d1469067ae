import { RandomStream } from '@heldout/scoring';
import type { Column } from '../numeric/columns';

const normals = (size: number) => (random: RandomStream, rows: number) =>
  random.fillNormals(new Float64Array(rows)).map((normal) => size * normal);

/** Each gives the logarithms of the factors by which readings are off. */
export const NOISES = {
  exact: normals(0),
  light: normals(0.01),
  strong: normals(0.05),
  'heavy-tailed': (random: RandomStream, rows: number): Column =>
    normals(0.01)(random, rows).map((miss) => Math.max(-2, Math.min(2, miss / random.uniform(0.003, 1)))),
};
export type Slice = keyof typeof NOISES;
export const SLICES = Object.keys(NOISES) as Slice[];

export const sliceOf = (seed: string): Slice => new RandomStream(seed, 'law/slice').pick(SLICES);
