import { firstProblem } from '@heldout/code-strategy';
import { z } from 'zod';
import { StudentMemory } from './student';

export const MEMORY_FILE = 'memory.json';

/** The memory in a file's text, or what is wrong with it. */
export function readMemory(text: string): StudentMemory | string {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    return `it is not JSON (${(error as Error).message.slice(0, 200)})`;
  }
  const { data, error } = StudentMemory.safeParse(json);
  return error ? `it is not a student's memory (${firstProblem(error)})` : data;
}

export const MemoryFile = z
  .string()
  .check(({ value, issues }) => {
    const message = readMemory(value);
    const params = { hint: '"heldout academy" writes one.' };
    if (typeof message === 'string') issues.push({ code: 'custom', input: value, message, params });
  })
  .meta({
    contentMediaType: 'application/json',
    description: 'What the student knows as each lifetime begins.',
  });
