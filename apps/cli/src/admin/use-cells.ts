import type { Token } from '@heldout/contracts';
import { byteSize } from '@heldout/wording';

export const USE_COLUMNS = ['trials', 'cases', 'blobs'];

export const useCells = ({ quota, used }: Pick<Token, 'quota' | 'used'>): string[] => [
  usage(used.trials, quota.trials),
  usage(used.cases, quota.cases),
  usage(used.bytes, quota.bytes, byteSize),
];

const usage = (used: number, quota: number | null, shown: (amount: number) => string = String) =>
  quota === null ? shown(used) : `${shown(used)} of ${shown(quota)}`;
