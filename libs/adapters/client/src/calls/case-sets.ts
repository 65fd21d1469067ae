import type { AddCasesQuery, CaseSet, CaseSetQuery, LoadedCaseSet } from '@heldout/contracts';
import { BlobCalls } from './blobs';
import { path } from './requests';

export class CaseSetCalls extends BlobCalls {
  caseSets(arena: string): Promise<CaseSet[]> {
    return this.getAll(path`/v1/arenas/${arena}/case-sets`);
  }

  /** `file` is the bytes of JSON Lines, JSON, YAML, CSV, Parquet or xlsx, which may be packed with gzip. */
  loadCases(
    arena: string,
    name: string,
    file: AsyncIterable<Uint8Array>,
    query: CaseSetQuery = {},
  ): Promise<LoadedCaseSet> {
    return this.transport.json('PUT', path`/v1/arenas/${arena}/case-sets/${name}`, { upload: file, query });
  }

  /** Appends to a set, which keeps its wear. Rows that it has already are left out. */
  addCases(
    arena: string,
    name: string,
    file: AsyncIterable<Uint8Array>,
    query: AddCasesQuery = {},
  ): Promise<LoadedCaseSet> {
    return this.transport.json('POST', path`/v1/arenas/${arena}/case-sets/${name}`, { upload: file, query });
  }

  practiceCases(arena: string): Promise<AsyncIterable<Uint8Array>> {
    return this.stream(path`/v1/arenas/${arena}/case-sets/practiceCases`);
  }

  purgeCases(arena: string, hash: string): Promise<CaseSet> {
    return this.transport.json('DELETE', path`/v1/arenas/${arena}/case-sets/${hash}`);
  }
}
