import { isContender, type ShardId } from '@heldout/contracts';
import { hashJson } from '@heldout/ledger';
import { DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { Database, Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DATABASE } from '../../base/options';
import { positionsOf } from '../state/row-order';
import { configOf, domainOf, hasEvaluator, type RunTerms, sheetShape } from '../state/run';
import { markEarlier, type MissedRow, missedRowsIn } from './missed-rows';

type Place = Pick<ShardId, 'runId' | 'firstCase'>;

interface Shard {
  run: RunTerms;
  key: string;
  contender: number;
  sheet: ScoreSheet;
  /** Where each of its cases lies in the set. */
  positions: number[];
}

/** They are kept under the hashes of cases, which must not outlive a purge. */
export async function forgetMissesOfGoneCases(tx: Transaction, arenaName: string): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM missed_calls WHERE arena = ${arenaName} AND NOT EXISTS (
      SELECT FROM case_rows JOIN case_sets ON case_sets.id = set_id
       WHERE case_sets.arena = ${arenaName} AND heldout_sha256(json) = row_hash)`;
}

/**
 * A grader that keeps its answers shows a contender's crash only in the first trial to meet that case. In a later one,
 * the answer that followed the crash would pass for a first draw. So each trial leaves its faults to those after it.
 */
@Injectable()
export class EarlierMisses {
  private readonly runs = new LRUCache<string, { run?: RunTerms }>({ max: 256 });

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
  ) {}

  async keep(place: Place, encoded: string): Promise<void> {
    const shard = await this.shardAt(place, encoded);
    if (shard) await this.store(shard);
  }

  /** Keeps the faults of a finished sheet, and returns it with those of earlier trials noted. */
  async exchange(place: Place, encoded: string): Promise<string> {
    const shard = await this.shardAt(place, encoded);
    if (!shard) return encoded;
    const earlier = await this.load(shard);
    await this.store(shard);
    if (earlier.length === 0) return encoded;
    markEarlier(shard.sheet, shard.contender, earlier);
    return shard.sheet.encode();
  }

  private load({ run, key, positions }: Shard): Promise<MissedRow[]> {
    // Most contenders have none, and their cases then need no hashing.
    return this.db.$queryRaw<MissedRow[]>`
      SELECT wanted.nth::int - 1 AS at, is_own AS "isOwn", kind
        FROM unnest(${positions}::int[]) WITH ORDINALITY AS wanted(position, nth)
        JOIN case_rows ON set_id = ${run.caseSetId} AND case_rows.position = wanted.position
        JOIN missed_calls ON key = ${key} AND row_hash = heldout_sha256(json) AND run_id <> ${run.id}
       WHERE EXISTS (SELECT FROM missed_calls WHERE key = ${key} AND run_id <> ${run.id})`;
  }

  /** In one order, so that two reports cannot wait for each other. */
  private async store({ run, key, contender, sheet, positions }: Shard): Promise<void> {
    const missed = missedRowsIn(sheet, contender).map((row) => ({ ...row, position: positions[row.at] }));
    if (missed.length === 0) return;
    await this.db.$executeRaw`
      INSERT INTO missed_calls (key, row_hash, is_own, arena, run_id, kind)
      SELECT ${key}, heldout_sha256(json) AS row_hash, "isOwn", ${run.arenaName}, ${run.id}, kind
        FROM json_to_recordset(${JSON.stringify(missed)}::text::json) AS missed(position int, "isOwn" boolean, kind text)
        JOIN case_rows ON set_id = ${run.caseSetId} AND case_rows.position = missed.position
       ORDER BY row_hash, "isOwn"
      ON CONFLICT DO NOTHING`;
  }

  private async shardAt({ runId, firstCase }: Place, encoded: string): Promise<Shard | undefined> {
    const run = await this.runInDoubt(runId);
    const sheet = run && this.read(run, encoded);
    if (!sheet) return undefined;
    const contender = run.sideNames.findIndex(isContender);
    const order = await positionsOf(this.db, run);
    return {
      run,
      key: hashJson([run.strategyIds[contender], run.queue]),
      contender,
      sheet,
      positions: [...order.subarray(firstCase, firstCase + sheet.shape.cases)],
    };
  }

  /** A trial on a set, whose evaluator may keep answers. Fresh seeds never come twice. */
  private async runInDoubt(id: string): Promise<RunTerms | undefined> {
    if (!this.runs.has(id)) {
      const run = await this.db.run.findUnique({ where: { id } });
      const isInDoubt =
        run?.caseSetId != null &&
        run.proposalId !== null &&
        hasEvaluator(run) &&
        !this.domains.get(domainOf(run)).isStateless?.(configOf(run));
      this.runs.set(id, isInDoubt ? { run } : {});
    }
    return this.runs.get(id)?.run;
  }

  /** Whoever counts a sheet says why it is unreadable. */
  private read(run: RunTerms, encoded: string): ScoreSheet | undefined {
    try {
      const shape = sheetShape(this.domains, run, ScoreSheet.casesIn(encoded));
      return ScoreSheet.decode(encoded, shape, { partly: true });
    } catch {
      return undefined;
    }
  }
}
