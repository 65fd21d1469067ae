import type { Strategy } from '@heldout/contracts';
import { checkProgram, type Program } from '@heldout/sandbox';
import { z } from 'zod';

export const MOST_CODE_BYTES = 128 * 1024;

const MEDIA_TYPES = { 'strategy.js': 'text/javascript', 'strategy.ts': 'text/typescript' };

/**
 * The schema of a strategy's files: none, one module with this export, or one of `others` in its place. Checking it
 * runs none of the code.
 */
export function codeFiles(exported: string, guide: string, others: Record<string, z.ZodString> = {}) {
  const alternatives = Object.fromEntries(
    Object.entries(others).map(([name, text]) => [name, text.optional()]),
  );
  const orOthers = Object.keys(others).map((name) => `, or else ${name}`);
  // Every strategy of a grid has the same program.
  let passed: Program | undefined;
  const source = (name: keyof typeof MEDIA_TYPES) =>
    z
      .string()
      .check(({ value, issues }) => {
        if (passed?.name === name && passed.source === value) return;
        const program = { name, source: value };
        const issue = problemWith(program, exported);
        if (issue) issues.push({ code: 'custom', input: value, ...issue });
        else passed = program;
      })
      .meta({ contentMediaType: MEDIA_TYPES[name] })
      .optional();
  return z
    .strictObject({
      'strategy.js': source('strategy.js'),
      'strategy.ts': source('strategy.ts'),
      ...alternatives,
    })
    .refine((files) => Object.keys(files).length <= 1, {
      error: `must hold strategy.js or strategy.ts, not both${orOthers.join('')}`,
      params: { hint: 'Send one.' },
    })
    .meta({ maxProperties: 1, description: guide }) as z.ZodType<Strategy['files'], Strategy['files']>;
}

/** Code may take params of its own. Without code, an unknown one is a misspelt knob. */
export const knobsOrCode = (knobs: z.ZodObject, exported: string, guide: string): z.ZodType<Strategy> =>
  z
    .strictObject({ params: knobs.loose().prefault({}), files: codeFiles(exported, guide).prefault({}) })
    .check(({ value, issues }) => {
      const keys = Object.keys(value.params).filter((name) => !Object.hasOwn(knobs.shape, name));
      if (keys.length > 0 && Object.keys(value.files).length === 0)
        issues.push({ code: 'unrecognized_keys', keys, path: ['params'], input: value.params });
    });

export function programIn({ files }: Strategy): Program | undefined {
  const [name, source] = Object.entries(files)[0] ?? [];
  return name === undefined ? undefined : { name, source: source! };
}

function problemWith(program: Program, exported: string) {
  if (Buffer.byteLength(program.source) > MOST_CODE_BYTES)
    return { message: `must be at most ${MOST_CODE_BYTES} bytes`, params: { hint: 'Shorten it.' } };
  const fault = checkProgram(program, [exported]);
  if (!fault) return undefined;
  const { message, line, column } = fault;
  const isTypeScript =
    program.name.endsWith('.js') && !checkProgram({ ...program, name: 'strategy.ts' }, [exported]);
  const hint = isTypeScript
    ? 'It reads as TypeScript: name it strategy.ts.'
    : "The arena's guide says what the file must export, and what it may call.";
  return { message: `line ${line}, column ${column}: ${message}`, params: { line, column, hint } };
}
