import { at, CALM_MS, queryOf, request, useChoices, useMe } from '@heldout/console-kit';
import type { Digest } from '@heldout/contracts';
import { queryOptions } from '@tanstack/react-query';

/**
 * A tab keeps the time from which it counts, so that a reload does not wipe the news. The browser keeps when the news was
 * last opened, which is where the next tab starts. Both times are the gate's, since a browser's clock may be wrong.
 */
export function useLastLook() {
  const tokenId = useMe().data?.id ?? '';
  const asked = useChoices()[0].get('since');
  const keyOf = (arena: string) => `heldout.looked.${tokenId}.${arena}`;

  async function read(arena: string): Promise<Digest> {
    const key = keyOf(arena);
    const ofThisTab = sessionStorage.getItem(key);
    const since = asked ?? ofThisTab ?? localStorage.getItem(key);
    const digest = await request<Digest>(at`/v1/arenas/${arena}/digest` + queryOf({ since }));
    if (asked === null && ofThisTab === null) {
      sessionStorage.setItem(key, digest.since);
      localStorage.setItem(key, digest.at);
    }
    return digest;
  }

  return {
    digestOf: (arena: string) =>
      queryOptions({
        queryKey: ['digest', arena, asked],
        queryFn: () => read(arena),
        refetchInterval: CALM_MS,
      }),
    markAsSeen: ({ arena, at: now }: Digest) => {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(keyOf(arena), now);
    },
  };
}
