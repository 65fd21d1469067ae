import { createRequire } from 'node:module';
import type * as Sucrase from 'sucrase';
import { parserError, SourceError } from './source-problem';

/** The part of sucrase's parser that goes back to try another reading. */
interface ParserState {
  pos: number;
  restoreFromSnapshot: (this: ParserState, snapshot: { pos: number }) => void;
}

/** Ordinary code is read again about once. Nested ambiguities double that at each level. */
const MAX_REREAD_CHARACTERS = 2_000_000;
const RETRY_CHARACTERS = 8;

/** Erases TypeScript's types, and keeps every line where it is. Throws `SourceError`. */
export function stripTypes(source: string): string {
  const require = createRequire(import.meta.url);
  const { transform } = require('sucrase') as typeof Sucrase;
  const state = (require('sucrase/dist/parser/tokenizer/state') as { default: { prototype: ParserState } })
    .default.prototype;

  // Backtracking is counted and not timed, so that every machine refuses the same sources.
  const { restoreFromSnapshot } = state;
  let reread = 0;
  state.restoreFromSnapshot = function (snapshot) {
    reread += RETRY_CHARACTERS + Math.abs(this.pos - snapshot.pos);
    if (reread > MAX_REREAD_CHARACTERS) {
      const message =
        'The TypeScript here is too ambiguous to read. Nest fewer brackets, arrows and type arguments.';
      throw new SourceError(message, source, snapshot.pos);
    }
    restoreFromSnapshot.call(this, snapshot);
  };
  try {
    return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (error) {
    throw parserError(error, source);
  } finally {
    state.restoreFromSnapshot = restoreFromSnapshot;
  }
}
