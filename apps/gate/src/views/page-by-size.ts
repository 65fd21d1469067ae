import type { Page, PageQuery } from '@heldout/contracts';
import type { Transaction } from '@heldout/store';
import { batchesOf } from '../base/batches';
import type { ListCursors } from '../base/cursors';
import { toPage } from '../base/paging';

/** One item can run to megabytes, so a page also ends before it would hold more than this. */
const PAGE_BYTES = 4 * 1024 * 1024;

interface Listed {
  id: string;
  number: bigint;
}

interface Size {
  id: string;
  bytes: number;
}

/** The ids that make a page, from `limit + 1` rows. The first is always among them. */
export function pageOfIds(
  rows: Listed[],
  query: PageQuery,
  cursors: ListCursors,
  sizes: Size[],
): Page<string> {
  const bytesOf = new Map(sizes.map(({ id, bytes }) => [id, bytes]));
  const [fitting = []] = batchesOf(rows, ({ id }) => bytesOf.get(id) ?? 0, PAGE_BYTES);
  return toPage(rows, { limit: Math.min(query.limit, fitting.length) }, cursors.after, ({ id }) => id);
}

/** For receipts and claims, whose ids are the hashes of their entries. */
export const sizesOfEntries = (db: Transaction, rows: Listed[]): Promise<Size[]> => db.$queryRaw`
  SELECT hash AS id, octet_length(body) AS bytes FROM entries WHERE hash = ANY(${rows.map(({ id }) => id)}::text[])`;

export const sizesOfProposals = (db: Transaction, rows: Listed[]): Promise<Size[]> => db.$queryRaw`
  SELECT proposals.id, octet_length(content) AS bytes FROM proposals JOIN strategies ON strategies.id = strategy_id
   WHERE proposals.id = ANY(${rows.map(({ id }) => id)}::text[])`;
