import type { Arena, ArenaObstacles, Me } from '@heldout/contracts';
import { keepPreviousData, QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { ApiError, at, request } from './request';

/** Views poll, and only while they are seen. An event stream for each tab would use up a browser's six connections. */
export const LIVE_MS = 1000;
export const CALM_MS = 4000;

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) =>
        failures < 1 &&
        !(error instanceof ApiError && error.problem.status >= 400 && error.problem.status < 500),
      retryDelay: 500,
    },
    mutations: { networkMode: 'always' },
  },
});

interface Freshness<T> {
  /** How often to read it again, if at all. */
  everyMs?: number | ((data: T) => number | false);
  /** It is read again when this changes. What was shown stays meanwhile. */
  version?: number;
  isFixed?: boolean;
}

export function useApi<T>(
  path: string | undefined,
  { everyMs, version, isFixed }: Freshness<T> = {},
): UseQueryResult<T> {
  return useQuery<T>({
    queryKey: [path, version],
    queryFn: () => request<T>(path!),
    enabled: path !== undefined,
    staleTime: isFixed ? Infinity : LIVE_MS,
    placeholderData: (previous, query) =>
      query?.queryKey[0] === path ? keepPreviousData(previous) : undefined,
    refetchInterval: ({ state: { data } }) =>
      typeof everyMs === 'function' ? data !== undefined && everyMs(data) : (everyMs ?? false),
  });
}

export const useArena = (name: string | undefined, everyMs?: number) =>
  useApi<Arena>(name && at`/v1/arenas/${name}`, { everyMs });

export const useMe = () => useApi<Me>('/v1/me');

/** What the gate would refuse this token. Until it has said, nothing is offered. */
export const useObstacles = (arena: string | undefined) =>
  useApi<ArenaObstacles>(arena && at`/v1/arenas/${arena}/obstacles`, { everyMs: CALM_MS });

export const useMay = (arena: string | undefined, act: keyof ArenaObstacles): boolean =>
  useObstacles(arena).data?.[act] === null;

export function useOwns(ownerId: string | undefined): boolean {
  const me = useMe().data;
  return me !== undefined && (me.role === 'admin' || me.id === ownerId);
}

export function useSeesScores({ policy }: Arena): boolean {
  const me = useMe().data;
  return policy.feedback === 'full' || !!me?.seesScores;
}

export const isUnderway = ({ status }: { status: string }): boolean =>
  status === 'queued' || status === 'running';

export const whileUnderway = (work: { status: string }): number | false => isUnderway(work) && LIVE_MS / 2;
