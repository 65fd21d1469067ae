import type { Strategy, StrategyPatch } from '@heldout/contracts';
import { type JsonSchema, schemaAt, suggest } from '../../base/validation';

const MOST_NAMES = 10;

/**
 * Where the schema takes any name, a misspelt one is ignored by the evaluator, and its trial is spent on noise.
 * `bases` are the champion and the parent. A name that neither has may also be meant, so it is no error.
 */
export function unknownNames(patches: StrategyPatch[], bases: Strategy[], schema: JsonSchema): string[] {
  // A whole tree is no change to a named file, and a blob may be misnamed as a text may.
  const namesIn = (part: 'params' | 'files', { params, files, blobs, replaceFiles }: StrategyPatch) =>
    Object.keys(part === 'params' ? (params ?? {}) : replaceFiles ? {} : { ...files, ...blobs });
  return (['params', 'files'] as const).flatMap((part) => {
    const declared = schemaAt(schema, [part]);
    if (declared?.additionalProperties === false || declared?.maxProperties === 1) return [];
    const held = bases.flatMap((base) => namesIn(part, base));
    const known = new Set([...held, ...Object.keys(declared?.properties ?? {})]);
    const sent = patches.map((patch) => namesIn(part, patch));
    // A new file beside a change to an old one is likely used by it.
    const doubted =
      part === 'params'
        ? sent
        : sent.filter((names) => held.length > 0 && !names.some((name) => known.has(name)));
    return [...new Set(doubted.flat())]
      .filter((name) => !known.has(name))
      .slice(0, MOST_NAMES)
      .map((name) => describeUnknown(part === 'params' ? 'knob' : 'file', name, [...known]));
  });
}

function describeUnknown(what: string, name: string, known: string[]): string {
  const listed = known.slice(0, MOST_NAMES).join(', ') + (known.length > MOST_NAMES ? ', …' : '');
  const help = suggest(name, known) || (known.length > 0 ? ` Known: ${listed}.` : '');
  return `The champion has no ${what} "${name.slice(0, 80)}", so it may have no effect.${help}`;
}
