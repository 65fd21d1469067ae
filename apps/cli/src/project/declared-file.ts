import { resolve } from 'node:path';
import type { CaseFile } from '@heldout/cli-kit/case-file';
import { AddCasesQuery, type CaseRole, type JsonObject } from '@heldout/contracts';
import { validate } from '@heldout/gate/checks';
import { z } from 'zod';

const ColumnName = z.coerce.string().regex(/^[^,]+$/, 'must be a name with no comma');

const DeclaredFile = AddCasesQuery.extend({
  file: z.string().min(1),
  columns: z.array(ColumnName, 'must be a list, such as [question, answer]').min(1).optional(),
  // A sheet is often named after a year.
  sheet: z.coerce.string().optional(),
});

/** A config names a set's file by its path, or by a map that also says how to read it. */
export function declaredFile(config: JsonObject, role: CaseRole, folder: string): CaseFile | undefined {
  const declared = config[role];
  if (typeof declared === 'string') return { path: resolve(folder, declared), reading: {} };
  if (typeof declared !== 'object' || declared === null) return undefined;
  // Checked in its place, so that a fault names the whole field.
  const Arena = z.object({ config: z.object({ [role]: DeclaredFile }) });
  const { file, columns, ...reading } = validate(Arena, { config }).config[role]!;
  return { path: resolve(folder, file), reading: { ...reading, columns: columns?.join(',') } };
}
