import { createReadStream, statSync } from 'node:fs';
import { extname } from 'node:path';
import { CaseFileError, type CaseFormat, type ReadCase, readSet } from '@heldout/case-files';
import type { HeldoutClient } from '@heldout/client';
import {
  type AddCasesQuery,
  type CaseSetQuery,
  GateError,
  LIMITS,
  type LoadedCaseSet,
} from '@heldout/contracts';
import { codeOf, describeFileError, UsageError } from '@heldout/platform';
import { count } from '@heldout/wording';

export interface CaseFile {
  path: string;
  /** What its owner says of how to read it. */
  reading: AddCasesQuery;
}

export interface CheckedFile {
  cases: number;
  first: ReadCase;
  notes: string[];
}

const FORMATS: Partial<Record<string, CaseFormat>> = {
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.json': 'json',
  '.csv': 'csv',
  '.tsv': 'csv',
  '.yaml': 'yaml',
  '.yml': 'yaml',
};

function queryOf({ path, reading }: CaseFile): AddCasesQuery {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ''));
  return { ...reading, format: reading.format ?? FORMATS[extension] };
}

/** Reads a file as the gate will, so that damage is found before anything changes. */
export async function checkCaseFile(file: CaseFile, onCase?: (read: ReadCase) => void): Promise<CheckedFile> {
  const { path } = file;
  const { columns, ...query } = queryOf(file);
  const notes: string[] = [];
  let first: ReadCase | undefined;
  let cases = 0;
  try {
    if (statSync(path).size > LIMITS.setBytes)
      throw new UsageError(`${path}: a set may have ${count(LIMITS.setBytes)} bytes.`);
    for await (const read of readSet(createReadStream(path), {
      ...query,
      columns: columns?.split(','),
      maxCaseBytes: LIMITS.caseBytes,
      maxUnpackedBytes: LIMITS.setBytes,
      onNote: (note) => notes.push(note),
    })) {
      if (cases++ === LIMITS.setCases)
        throw new UsageError(
          `${path}: a set may have ${count(LIMITS.setCases)} cases. Take a random sample.`,
        );
      first ??= read;
      onCase?.(read);
    }
  } catch (error) {
    if (error instanceof CaseFileError) throw new UsageError(`${path}: ${error.message}`);
    if (error instanceof GateError) throw error;
    throw codeOf(error) ? new UsageError(`Cannot read ${path}: ${describeFileError(error)}.`) : error;
  }
  return { cases, first: first!, notes };
}

export function uploadCaseFile(
  client: HeldoutClient,
  arena: string,
  name: string,
  file: CaseFile,
  query: Omit<CaseSetQuery, keyof AddCasesQuery> = {},
): Promise<LoadedCaseSet> {
  return client.loadCases(arena, name, createReadStream(file.path), { ...query, ...queryOf(file) });
}

export function appendCaseFile(
  client: HeldoutClient,
  arena: string,
  name: string,
  file: CaseFile,
): Promise<LoadedCaseSet> {
  return client.addCases(arena, name, createReadStream(file.path), queryOf(file));
}
