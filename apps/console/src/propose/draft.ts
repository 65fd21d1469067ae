import { ApiError } from '@heldout/console-kit';
import type { Arena, JsonObject, StrategyPatch } from '@heldout/contracts';

export interface Schema {
  type?: string | string[];
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  description?: string;
  maxProperties?: number;
  properties?: Record<string, Schema | undefined>;
  additionalProperties?: unknown;
}

/** The form's state. Every knob is text until it is sent. */
export interface Draft {
  /** The strategy that the form was filled from, which stays its parent if the champion changes meanwhile. */
  parent: Arena['champion'];
  name: string;
  /** Empty for the policy's first. */
  way: string;
  hypothesis: string;
  axis: string;
  /** Metrics to `up`, `down`, or '' for no prediction. */
  expected: Record<string, string>;
  knobs: Record<string, string>;
  /** JSON, for params that the schema does not name. */
  others: string;
  files: Record<string, string>;
  /** Its last practice run, and the `fingerprintOf` what that ran. */
  practised?: { sweep: string; fingerprint: string };
}

export const partOf = ({ strategySchema }: Arena, part: 'params' | 'files'): Schema =>
  (strategySchema as Schema).properties?.[part] ?? {};

export const knobsOf = (arena: Arena) =>
  Object.entries(partOf(arena, 'params').properties ?? {}) as [string, Schema][];

export function asText(value: unknown, { type }: Schema): string {
  if (value === undefined) return '';
  return typeof value === 'string' && type === 'string' ? value : JSON.stringify(value);
}

export function freshDraft(arena: Arena, parent: Draft['parent']): Draft {
  const knobs = Object.fromEntries(
    knobsOf(arena).map(([name, schema]) => [name, asText(parent.params[name], schema)]),
  );
  const others = Object.entries(parent.params).filter(([name]) => !Object.hasOwn(knobs, name));
  return {
    parent,
    name: '',
    way: '',
    hypothesis: '',
    axis: '',
    expected: {},
    knobs,
    files: parent.files,
    others: others.length > 0 ? JSON.stringify(Object.fromEntries(others), null, 2) : '',
  };
}

export function hypothesisOf(draft: Draft, { metrics }: Arena): JsonObject | null {
  const axis = draft.axis.trim();
  const reasoning = draft.hypothesis.trim();
  const expected = Object.entries(draft.expected).filter(
    ([metric, direction]) => direction !== '' && metrics.some(({ name }) => name === metric),
  );
  const hypothesis = {
    ...(axis !== '' && { axis }),
    ...(reasoning !== '' && { reasoning }),
    ...(expected.length > 0 && { expected: Object.fromEntries(expected) }),
  };
  return Object.keys(hypothesis).length > 0 ? hypothesis : null;
}

/** The gate judges every value. Only what differs from `base` is sent, and null stands for what is gone. */
export function patchOf(draft: Draft, arena: Arena, base = draft.parent): StrategyPatch {
  const typed = knobsOf(arena).flatMap(([name, schema]) => {
    const text = draft.knobs[name] ?? '';
    if (text === asText(draft.parent.params[name], schema))
      return Object.hasOwn(draft.parent.params, name) ? [[name, draft.parent.params[name]]] : [];
    return schema.type === 'string' ? [[name, text]] : text.trim() === '' ? [] : [[name, parsed(text)]];
  });
  // The form cannot edit a blob, but a text of the same name takes its place.
  const kept = Object.entries(draft.parent.blobs ?? {}).filter(([name]) => !Object.hasOwn(draft.files, name));
  const blobs = changes(base.blobs ?? {}, Object.fromEntries(kept));
  return {
    params: changes(base.params, {
      ...otherParams(draft.others),
      ...(Object.fromEntries(typed) as JsonObject),
    }),
    files: changes(base.files, draft.files),
    ...(Object.keys(blobs).length > 0 && { blobs }),
  };
}

function changes<Value>(
  before: Record<string, Value>,
  after: Record<string, Value>,
): Record<string, Value | null> {
  const gone = Object.keys(before).filter((name) => !Object.hasOwn(after, name));
  const changed = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  return { ...Object.fromEntries(gone.map((name) => [name, null])), ...Object.fromEntries(changed) };
}

function parsed(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // JSON would send an infinite number as null, which resets the knob.
    return typeof value === 'number' && !Number.isFinite(value) ? text : value;
  } catch {
    return text;
  }
}

function otherParams(text: string): JsonObject {
  const value = text.trim() === '' ? {} : parsed(text);
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as JsonObject;
  throw new ApiError({
    status: 422,
    field: 'others',
    detail: 'This must be a JSON object, as in {"rows": 50}.',
  });
}
