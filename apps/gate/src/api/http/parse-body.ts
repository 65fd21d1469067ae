import * as contracts from '@heldout/contracts';
import { ZodType } from 'zod';
import { validate } from '../../base/validation';
import { readBody } from './read-body';

/** A schema cannot be copied to a thread, so it goes by the name that the contracts give it. */
const SCHEMAS = Object.entries(contracts as Record<string, unknown>).filter(
  (entry): entry is [string, ZodType] => entry[1] instanceof ZodType,
);

export const nameOfSchema = (schema: ZodType): string | undefined =>
  SCHEMAS.find(([, each]) => each === schema)?.[0];

export function parseNamedBody({ bytes, schemaName }: { bytes: Uint8Array; schemaName: string }): unknown {
  const [, schema] = SCHEMAS.find(([name]) => name === schemaName)!;
  return validate(schema, readBody(bytes));
}
