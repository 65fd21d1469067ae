import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { type JsonObject, LIMITS, type StrategyPatch } from '@heldout/contracts';
import { readTextFile, UsageError } from '@heldout/platform';
import { type Command, InvalidArgumentError } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d[\d_]*$/.test(text) ? Number(text.replaceAll('_', '')) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function splitAssignments(assignments: string[], flag: string): [string, string][] {
  const pairs = assignments.map((assignment): [string, string] => {
    const at = assignment.indexOf('=');
    if (at < 1) throw new UsageError(`${flag} takes NAME=VALUE, but got "${assignment}".`);
    return [assignment.slice(0, at).trim(), assignment.slice(at + 1)];
  });
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
  if (twice) throw new UsageError(`${flag} gives "${twice[0]}" twice.`);
  return pairs;
}

/** JSON where it parses, and otherwise the text itself. */
export function valueOf(text: string): unknown {
  try {
    // JSON would send an infinite number as null, which deletes the key.
    return JSON.parse(text, (_, value: unknown) =>
      typeof value === 'number' && !Number.isFinite(value) ? text : value,
    );
  } catch {
    return text;
  }
}

export function assignedValues(assignments: string[] | undefined, flag: string): JsonObject {
  return Object.fromEntries(
    splitAssignments(assignments ?? [], flag).map(([name, text]) => [name, valueOf(text)]),
  );
}

export interface StrategyFlags {
  set?: string[];
  file?: string[];
}

export function withStrategyFlags(command: Command, what = 'a text file'): Command {
  return command
    .option('--set <KNOB=VALUE>', 'set a knob; null resets it (repeatable)', repeated)
    .option(
      '--file <[NAME=]PATH>',
      `add ${what}, under its base name or NAME; NAME= deletes one (repeatable)`,
      repeated,
    );
}

/** Each name with its path, which is empty for a file to delete. A path may hold "=", so one that exists is no NAME=PATH. */
export function namedPaths(file: string[] = []): [string, string][] {
  const isNamed = (given: string) =>
    /^[^/\\=]+=/.test(given) || (/^[^/=][^=]*=/.test(given) && !existsSync(given));
  return splitAssignments(
    file.map((given) => (isNamed(given) ? given : `${basename(given)}=${given}`)),
    '--file',
  );
}

export function strategyPatchOf({ set, file }: StrategyFlags): StrategyPatch {
  const files = namedPaths(file).map(
    ([name, path]) => [name, path === '' ? null : readTextFile(path, '--file')] as const,
  );
  return { params: assignedValues(set, '--set'), files: Object.fromEntries(files) };
}

export function withPageFlags(command: Command): Command {
  return command
    .option('--limit <n>', 'how many', wholeNumber(1, LIMITS.pageSize), 20)
    .option('--cursor <cursor>', 'where to go on');
}
