import { isContender, type Scores, withoutCaps } from '@heldout/contracts';
import { hashJson } from '@heldout/ledger';
import { DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { Database, ShardRow, Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from '../../base/options';
import { Traits } from '../queue/traits';
import { storedResults } from '../state/result-rows';
import { positionsOf } from '../state/row-order';
import { configOf, type Run, type RunTerms, sheetShape } from '../state/run';
import { scoresToKeep, sheetFromKept } from './kept-cells';

const ROWS_AT_ONCE = 2000;

/** Scores are kept uncapped, so the gate's own caps are no part of it. */
const keyOf = (run: RunTerms, side: number) => hashJson([run.strategyIds[side], withoutCaps(configOf(run))]);

/** They are kept under the hashes of cases, which must not outlive a purge. */
export async function forgetKeptScores(tx: Transaction, arenaName: string): Promise<void> {
  await tx.keptScore.deleteMany({ where: { arenaName } });
}

/** Spares a repeatable evaluator the calls for a champion on cases that it has met before. */
@Injectable()
export class KeptScores {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly traits: Traits,
  ) {}

  /** Gives each shard that has no scores yet those that are kept for it. A trial that has gone back only checks them. */
  async fillIn(run: Run, shards: ShardRow[]): Promise<ShardRow[]> {
    const fresh = shards.filter(({ partial }) => partial === null);
    if (!this.appliesTo(run) || run.passes > 1 || fresh.length === 0) return shards;
    const positions = await positionsOf(this.db, run);
    const keys = run.sideNames.map((name, side) => (isContender(name) ? '' : keyOf(run, side)));
    const wanted = fresh.flatMap(({ firstCase, cases }) => [
      ...positions.subarray(firstCase, firstCase + cases),
    ]);
    const rows = await this.db.$queryRaw<{ key: string; position: number; scores: string }[]>`
      SELECT key, position, scores FROM case_rows
        JOIN kept_scores ON arena = ${run.arenaName} AND key = ANY(${keys}::text[]) AND row_hash = heldout_sha256(json)
       WHERE set_id = ${run.caseSetId} AND position = ANY(${wanted}::int[])`;
    const found = new Map(
      rows.map(({ key, position, scores }) => [`${key} ${position}`, JSON.parse(scores) as Scores]),
    );
    const keptAt = (row: number, side: number) => found.get(`${keys[side]!} ${positions[row]!}`);
    const sheetFor = ({ firstCase, cases }: ShardRow) =>
      sheetFromKept(
        sheetShape(this.domains, run, cases),
        firstCase,
        keptAt,
        run.firstAttempt === 1,
      )?.encode() ?? null;
    return shards.map((shard) => ({ ...shard, partial: shard.partial ?? sheetFor(shard) }));
  }

  /** Keeps what a scored trial ran, and forgets every other strategy. After a drift it forgets all that came before. */
  async keep(run: Run, { isWin, hasDrifted }: { isWin: boolean; hasDrifted: boolean }): Promise<void> {
    if (!this.appliesTo(run)) return;
    const sides = run.sideNames.flatMap((name, side) => (isWin || !isContender(name) ? side : []));
    const stillWanted = hasDrifted ? [] : sides.map((side) => keyOf(run, side));
    await this.db.keptScore.deleteMany({ where: { arenaName: run.arenaName, key: { notIn: stillWanted } } });

    const positions = await positionsOf(this.db, run);
    const shape = sheetShape(this.domains, run, 0);
    const rows = Math.min(run.plannedCases, run.maxCases);
    for (let from = 0; from < rows; from += ROWS_AT_ONCE) {
      const results = await storedResults(this.db, run.id, from, Math.min(from + ROWS_AT_ONCE, rows));
      const sheets = results.map(({ firstCase, cases, sheet }) => ({
        firstCase,
        sheet: ScoreSheet.decode(sheet, { ...shape, cases }),
      }));
      for (const side of sides) {
        const scored = sheets.flatMap(({ sheet, firstCase }) => scoresToKeep(sheet, firstCase, side));
        await this.store(
          run,
          side,
          scored.map(({ row, kept }) => ({ position: positions[row]!, scores: JSON.stringify(kept) })),
        );
      }
    }
  }

  /** Fresh seeds never come twice, and a frontier's members have no one champion. */
  private appliesTo({ caseSetId, frontier, proposalId, sideNames, queue }: RunTerms): boolean {
    return (
      caseSetId !== null &&
      proposalId !== null &&
      !frontier &&
      sideNames.includes('champion') &&
      this.traits.of(queue).repeatable
    );
  }

  /** In one order, so that two trials cannot wait for each other. */
  private async store(
    run: RunTerms,
    side: number,
    rows: { position: number; scores: string }[],
  ): Promise<void> {
    if (rows.length === 0) return;
    await this.db.$executeRaw`
      INSERT INTO kept_scores (arena, key, row_hash, scores)
      SELECT ${run.arenaName}, ${keyOf(run, side)}, heldout_sha256(json) AS row_hash, scored.scores
        FROM json_to_recordset(${JSON.stringify(rows)}::text::json) AS scored(position int, scores text)
        JOIN case_rows ON set_id = ${run.caseSetId} AND case_rows.position = scored.position
       ORDER BY row_hash
      ON CONFLICT DO NOTHING`;
  }
}
