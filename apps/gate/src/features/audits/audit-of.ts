import type { Audit } from '@heldout/contracts';
import type { AuditRow, EntryRow } from '@heldout/store';
import { entryOf } from '../../arenas/state/entry-rows';

export function auditOf({ entry, details }: AuditRow & { entry: EntryRow }, seesScores: boolean): Audit {
  return {
    ...(entryOf(entry) as Audit),
    ...(seesScores && details !== null && { details: JSON.parse(details) as Audit['details'] }),
  };
}

/** Leaves out those that a second has taken the place of. */
export const standingAudits = <Row extends AuditRow>(rows: Row[]): Row[] =>
  rows.filter(
    (row) => row.isSecond || !rows.some((other) => other.isSecond && other.auditorId === row.auditorId),
  );
