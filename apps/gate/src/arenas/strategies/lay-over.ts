import {
  booleanFromText,
  contentOf,
  GateError,
  type JsonObject,
  LIMITS,
  numberFromText,
  type StoredStrategy,
  type Strategy,
  type StrategyPatch,
} from '@heldout/contracts';
import { identify } from '@heldout/ledger';
import type { ZodType } from 'zod';
import { type JsonSchema, jsonSchemaOf, schemaAt, validate } from '../../base/validation';
import { checkBlobNames, checkSentNames, layFiles, notInSchema } from './lay-files';

/** Makes whole, valid strategies from the changes that people send. */
export class StrategyBuilder {
  readonly described: JsonSchema;
  private readonly knobs: JsonSchema | undefined;
  private readonly holdsOneFile: boolean;

  constructor(readonly schema: ZodType<Strategy>) {
    this.described = jsonSchemaOf(schema);
    this.knobs = schemaAt(this.described, ['params']);
    this.holdsOneFile = schemaAt(this.described, ['files'])?.maxProperties === 1;
  }

  /** `at` is where the patch stands in the request. */
  layOver(parent: Strategy, patch: StrategyPatch, at: string[] = []): StoredStrategy {
    const { params, files } = patch;
    const typed = Object.entries(params ?? {}).map(
      ([name, value]) => [name, asKnob(schemaAt(this.knobs, [name]), value)] as const,
    );
    // Deleting a knob that does not exist is a misspelling, so its null is left for the schema to name.
    const isMisspelt = (name: string) =>
      this.knobs?.additionalProperties === false && !schemaAt(this.knobs, [name]);
    const replacesFile = this.holdsOneFile && Object.values(files ?? {}).some((text) => text !== null);
    const laid = contentOf({
      params: merge(parent.params, Object.fromEntries(typed), isMisspelt),
      ...layFiles(replacesFile ? { ...parent, files: {} } : parent, patch),
    });
    checkSentNames(patch, at);
    this.checkBlobs(laid, at);
    const inherited = Object.keys(laid.params).filter((name) => !Object.hasOwn(params ?? {}, name));
    const strategy = blamingParent(inherited, () => validate(this.schema, laid, at));
    checkSize(strategy, [...at, 'files'].join('.'));
    return identify(strategy);
  }

  checkBlobs(strategy: Strategy, at: string[]): void {
    const [blob] = Object.keys(strategy.blobs ?? {});
    if (blob !== undefined && !schemaAt(this.described, ['blobs'])) throw notInSchema(blob);
    checkBlobNames(strategy, at);
  }
}

/** A param that the parent's code took can become unknown, though the request never named it. */
function blamingParent(inherited: string[], check: () => Strategy): Strategy {
  try {
    return check();
  } catch (error) {
    const name = inherited.find(
      (each) =>
        error instanceof GateError &&
        error.code === 'UNKNOWN_KNOB' &&
        error.context.field?.endsWith(`params.${each}`),
    );
    if (name === undefined) throw error;
    const { code, message, context } = error as GateError;
    throw new GateError(code, message, {
      ...context,
      hint: `It comes from the parent: set "${name}" to null too.`,
    });
  }
}

function merge(base: JsonObject, changes: JsonObject, keepsNull: (name: string) => boolean): JsonObject {
  return Object.fromEntries(
    Object.entries({ ...base, ...changes }).filter(([name, value]) => value !== null || keepsNull(name)),
  );
}

/** A form or a command line sends every value as text. The knob's type says what was meant. */
function asKnob(knob: JsonSchema | undefined, value: unknown): unknown {
  if (knob?.type === 'integer' || knob?.type === 'number') return numberFromText(value);
  return knob?.type === 'boolean' ? booleanFromText(value) : value;
}

export const bytesOf = (strategy: Strategy): number => Buffer.byteLength(JSON.stringify(contentOf(strategy)));

function checkSize(strategy: Strategy, field: string): void {
  if (Object.keys(strategy.files).length <= LIMITS.strategyFiles && bytesOf(strategy) <= LIMITS.strategyBytes)
    return;
  throw new GateError(
    'LIMIT_EXCEEDED',
    `A strategy may have ${LIMITS.strategyFiles} files and ${LIMITS.strategyBytes} bytes.`,
    {
      field,
      hint: 'Delete a file by setting it to null.',
    },
  );
}
