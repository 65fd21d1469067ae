import { AddCasesQuery } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import type { CaseFile } from './case-file';

export const withFileFlags = (command: Command): Command =>
  command
    .option('--columns <names>', 'name the columns of a table that has no header: question,answer')
    .option('--header', 'the table has a header, however much that looks like a case')
    .option('--sheet <name>', 'the sheet of a workbook that holds the cases')
    .option('--encoding <name>', 'of text with no byte-order mark, such as windows-1250')
    .option('--format <name>', "jsonl, json, csv or yaml, if the file's name misleads");

export function caseFileOf(path: string, flags: object): CaseFile {
  const { data, error } = AddCasesQuery.strip().safeParse(flags);
  if (data) return { path, reading: data };
  const [issue] = error.issues;
  throw new UsageError(`--${issue!.path.join()}: ${issue!.message}.`);
}
