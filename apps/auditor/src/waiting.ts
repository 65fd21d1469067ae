import type { Entry } from '@heldout/contracts';
import type { OpenTrial } from '@heldout/ledger';

export interface Waiting {
  entry: Entry;
  /** Undefined once the chain has broken, after which nothing on it can be believed. */
  trial?: OpenTrial<{ id: string }>;
}
