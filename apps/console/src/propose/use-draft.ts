import type { Arena } from '@heldout/contracts';
import { useState } from 'react';
import { type Draft, freshDraft } from './draft';

/** A draft outlives a reload, and a look at another page. Null starts again from the champion. */
export function useDraft(arena: Arena): [Draft, (changes: Partial<Draft> | null) => void] {
  const key = `heldout.draft.${arena.name}`;
  const [draft, setDraft] = useState(
    () => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Draft | null) ?? freshDraft(arena),
  );

  function change(changes: Partial<Draft> | null) {
    const next = changes ? { ...draft, ...changes } : freshDraft(arena);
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
