import { BlobFile, fileNameProblem, JsonObject, type Strategy } from '@heldout/contracts';
import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const PARTS = ['params', 'files', 'blobs'];

/**
 * A part that the arena does not declare takes anything, except that blobs are no way round a rule on `files`. File
 * names are checked whatever it declares.
 */
export function strategySchemaOf(declared: JsonObject = {}): z.ZodType<Strategy> {
  const { properties = {}, $defs } = declared as JsonSchema;
  const part = (name: string, fallback: z.ZodType) => {
    const schema = properties[name];
    return typeof schema === 'object' ? z.fromJSONSchema({ type: 'object', ...schema, $defs }) : fallback;
  };
  const files = part('files', z.record(z.string(), z.string())).check(({ value, issues }) => {
    const texts = Object.entries(value as JsonObject);
    const notText = texts.find(([, text]) => typeof text !== 'string');
    const fault = notText
      ? { name: notText[0], problem: 'must be text' }
      : fileNameProblem(texts.map(([name]) => name));
    if (fault) issues.push({ code: 'custom', input: value, path: [fault.name], message: fault.problem });
  });
  const takesBlobs = 'blobs' in properties ? properties['blobs'] !== false : !('files' in properties);
  const blobs = part('blobs', z.record(z.string(), BlobFile));
  return z.strictObject({
    params: part('params', JsonObject),
    files,
    ...(takesBlobs && { blobs: blobs.optional() }),
  }) as z.ZodType<Strategy>;
}

export function strategySchemaProblem(declared: JsonObject): string | undefined {
  const parts = Object.keys((declared as JsonSchema).properties ?? {});
  if (parts.length === 0 || parts.some((name) => !PARTS.includes(name)))
    return 'must describe {params, files}: put knobs under properties.params.properties';
  try {
    strategySchemaOf(declared);
    return undefined;
  } catch (error) {
    return `is not a JSON Schema that the gate can use (${(error as Error).message})`;
  }
}
