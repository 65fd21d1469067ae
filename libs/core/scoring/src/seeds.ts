import { hash } from 'node:crypto';
import { caseSeedText, type JsonObject } from '@heldout/contracts';

export type Split = 'trial' | 'practice';

/** Every side of a case is given the same object, so a domain may key shared work on it. */
export interface Case {
  readonly index: number;
  /** 64 hex digits, with the split already hashed in. */
  readonly seed: string;
  /** Where the case comes from a set. */
  readonly row?: JsonObject;
}

/** Case `index` of a trial or sweep. */
export function caseAt(runSeed: string, split: Split, index: number): Case {
  return { index, seed: hash('sha256', caseSeedText(runSeed, split, index)) };
}

export const seedOfRepeat = (caseSeed: string, repeat: number): string =>
  repeat === 0 ? caseSeed : hash('sha256', `heldout/repeat/${repeat}/${caseSeed}`);
