import { useSyncExternalStore } from 'react';

const KEY = 'heldout.token';
const listeners = new Set<() => void>();
let refusal: string | undefined;

export const readToken = (): string | null => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** Null signs out. A token that is not `kept` goes when its tab closes. */
export function storeToken(token: string | null, kept = false, why?: string): void {
  refusal = why;
  sessionStorage.clear();
  localStorage.removeItem(KEY);
  if (token !== null) (kept ? localStorage : sessionStorage).setItem(KEY, token);
  for (const listener of listeners) listener();
}

/** A token that the gate refuses, as after it was revoked, is forgotten at once. */
export const dropToken = (why: string): void => storeToken(null, false, why);

export const whySignedOut = (): string | undefined => refusal;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  // Signing out in one tab signs out the others.
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

export const useToken = (): string | null => useSyncExternalStore(subscribe, readToken);
