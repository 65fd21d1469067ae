import type { Arena, StoredStrategy } from '@heldout/contracts';
import { useRef, useState } from 'react';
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
  // A request that ends must not undo what was typed while it was under way.
  const latest = useRef(draft);

  function change(changes: Partial<Draft> | null) {
    latest.current = changes ? { ...latest.current, ...changes } : fresh();
    setDraft(latest.current);
    sessionStorage.removeItem(key);
    try {
      if (changes) sessionStorage.setItem(key, JSON.stringify(latest.current));
    } catch {
      // Storage is full. The form still holds the draft.
    }
  }
  return [draft, change];
}
