import type { Arena, StoredStrategy } from '@heldout/contracts';
import { useState } from 'react';
import { type Draft, freshDraft } from './draft';

/** A draft outlives a reload, and a look at another page. Each starting point has its own. Null starts it again. */
export function useDraft(
  arena: Arena,
  from?: StoredStrategy,
): [Draft, (changes: Partial<Draft> | null) => void] {
  const key = `heldout.draft.${arena.name}${from ? `/${from.id}` : ''}`;
  const fresh = () => freshDraft(arena, from ?? arena.champion);
  const [draft, setDraft] = useState<Draft>(() => ({
    ...fresh(),
    ...(JSON.parse(sessionStorage.getItem(key) ?? '{}') as Partial<Draft>),
  }));

  function change(changes: Partial<Draft> | null) {
    const next = changes ? { ...draft, ...changes } : fresh();
    setDraft(next);
    sessionStorage.removeItem(key);
    try {
      if (changes) sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // Storage is full. The form still holds the draft.
    }
  }
  return [draft, change];
}
