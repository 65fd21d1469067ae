import { createContext, useCallback, useContext } from 'react';
import { useArena } from '../api/queries';

/** The name of the arena that this part of a page is about. */
export const ArenaHere = createContext<string | undefined>(undefined);

export const inWords = (slug: string): string => slug.replaceAll('_', ' ');

/** Names a metric in words, with its unit if it has one. */
export function useMetricLabel(): (metric: string) => string {
  const units = useArena(useContext(ArenaHere)).data?.units;
  return useCallback(
    (metric) => inWords(metric) + (units && Object.hasOwn(units, metric) ? ` (${units[metric]!})` : ''),
    [units],
  );
}
