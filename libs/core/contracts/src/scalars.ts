import { z } from 'zod';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** `"200"` becomes 200. Anything else is left for the schema to judge, so `""` and `null` never become 0. */
export function numberFromText(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
}

export function booleanFromText(value: unknown): unknown {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return text === 'true' ? true : text === 'false' ? false : value;
}

export const lenientNumber = <T extends z.ZodNumber>(schema: T) => z.preprocess(numberFromText, schema);
export const lenientBoolean = z.preprocess(booleanFromText, z.boolean());

export const Hash = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash: 64 lower-case hex digits');
export const SHORTEST_ID_PREFIX = 4;
export const HashPrefix = z
  .string()
  .regex(
    new RegExp(`^[0-9a-fA-F]{${SHORTEST_ID_PREFIX},64}$`),
    `must be an id, or its first ${SHORTEST_ID_PREFIX} or more hex digits`,
  );
export const Timestamp = z.iso.datetime();
export const JsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof JsonObject>;

export const ArenaName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,62}(@[a-z0-9][a-z0-9-]{0,30})?$/,
    'must be 1 to 63 lower-case letters, digits, dots, dashes or underscores, starting with a letter or digit',
  );

export const Label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}]*$/u, 'must be one line, with no control characters');
