import type { CaseLines, Receipt } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { mapInSlices } from '../../base/in-slices';
import { DATABASE } from '../../base/options';
import { positionsOf, rowOrderOf } from '../../runs/state/row-order';

const ROWS_AT_ONCE = 5000;

/** No token can read a private case back. An admin has the file, and is told where in it to look. */
@Injectable()
export class CaseLineViews {
  constructor(@Inject(DATABASE) private readonly db: Database) {}

  async of({ body, details }: Receipt): Promise<CaseLines> {
    const run = await this.db.run.findUniqueOrThrow({ where: { registrationHash: body.registration } });
    if (run.caseSetId === null || !details) return [];
    const starts = (await rowOrderOf(this.db, run))?.starts;
    const firstRowOf = (index: number) => starts?.[index] ?? index;
    const positions = [...(await positionsOf(this.db, run)).subarray(0, firstRowOf(details.cases))];
    const lines = await this.linesAt(run.caseSetId, positions);
    return mapInSlices(Array<null>(details.cases).keys(), (index) =>
      positions
        .slice(firstRowOf(index), firstRowOf(index + 1))
        .flatMap((position) => lines.get(position) ?? []),
    );
  }

  /** A row that was appended has the line of another file. */
  private async linesAt(setId: string, positions: number[]): Promise<Map<number, number>> {
    const { size, addedRows } = await this.db.caseSet.findUniqueOrThrow({ where: { id: setId } });
    const lines = new Map<number, number>();
    for (let from = 0; from < positions.length; from += ROWS_AT_ONCE) {
      const rows = await this.db.$queryRaw<{ position: number; line: number }[]>`
        SELECT position, line FROM case_rows WHERE set_id = ${setId} AND position < ${size - addedRows}
           AND position = ANY(${positions.slice(from, from + ROWS_AT_ONCE)}::int[])`;
      for (const { position, line } of rows) lines.set(position, line);
    }
    return lines;
  }
}
