import { hasPrint, possiblePrints } from '@heldout/case-sets';
import { isContender, type ShardId, teamOf } from '@heldout/contracts';
import { hashJson } from '@heldout/ledger';
import { DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { printsOfSet } from '../../arenas/case-sets/surveys';
import { DATABASE } from '../../base/options';
import { positionsOf } from '../state/row-order';
import { configOf, domainOf, type RunTerms, sheetShape } from '../state/run';
import { markEarlier, type MissedRow, missedRowsIn } from './missed-rows';

type Place = Pick<ShardId, 'runId' | 'firstCase'>;

interface Trial {
  run: RunTerms;
  key: string;
  contender: number;
  isStateless: boolean;
}

interface Shard extends Trial {
  firstCase: number;
  sheet: ScoreSheet;
}

/**
 * A grader that keeps its answers shows a contender's crash only in the first trial to meet that case. In a later one,
 * the answer that followed the crash would pass for a first draw. So each trial leaves its faults to those after it.
 */
@Injectable()
export class EarlierMisses {
  private readonly trials = new LRUCache<string, { trial?: Trial }>({ max: 256 });
  private readonly setPrints = new LRUCache<string, Float64Array>({ max: 4 });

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
    // Also under `stateless`, which may be taken back.
    await this.store(shard);
    const earlier = shard.isStateless ? [] : await this.load(shard);
    if (earlier.length === 0) return encoded;
    markEarlier(shard.sheet, shard.contender, earlier);
    return shard.sheet.encode();
  }

  private async load(shard: Shard): Promise<MissedRow[]> {
    const earlier = { key: shard.key, runId: { not: shard.run.id } };
    // Most contenders have none, and their cases then need no reading.
    if (!(await this.db.missedCall.findFirst({ where: earlier, select: { kind: true } }))) return [];
    const cases = Array.from({ length: shard.sheet.shape.cases }, (_, at) => at);
    const prints = await this.printsOf(shard, cases);
    const found = await this.db.missedCall.findMany({ where: { ...earlier, print: { in: prints.flat() } } });
    return found.flatMap(({ print, isOwn, kind }) =>
      cases.filter((at) => prints[at]!.includes(Number(print))).map((at) => ({ at, isOwn, kind })),
    );
  }

  private async store(shard: Shard): Promise<void> {
    const { run, key, contender, sheet } = shard;
    const missed = missedRowsIn(sheet, contender);
    if (missed.length === 0) return;
    const prints = await this.printsOf(
      shard,
      missed.map(({ at }) => at),
    );
    const telling = this.setPrints.get(run.caseSetId!) ?? (await printsOfSet(this.db, run.caseSetId!));
    this.setPrints.set(run.caseSetId!, telling);
    const calls = missed.flatMap(({ isOwn, kind }, index) =>
      prints[index]!.filter((print) => hasPrint(telling, print)).map((print) => ({
        key,
        print,
        isOwn,
        runId: run.id,
        kind,
      })),
    );
    // In one order, so that two reports cannot wait for each other.
    calls.sort((one, other) => one.print - other.print || Number(one.isOwn) - Number(other.isOwn));
    await this.db.missedCall.createMany({ data: calls, skipDuplicates: true });
  }

  /** For each of these cases of the shard. */
  private async printsOf({ run, firstCase }: Shard, cases: number[]): Promise<number[][]> {
    const order = await positionsOf(this.db, run);
    const positions = cases.map((at) => order[firstCase + at] ?? -1);
    const rows = await this.db.caseRow.findMany({
      where: { setId: run.caseSetId!, position: { in: positions } },
    });
    const byPosition = new Map(rows.map(({ position, json }) => [position, possiblePrints(json)]));
    return positions.map((position) => byPosition.get(position) ?? []);
  }

  /** Undefined for a recount, and for a sheet that is unreadable. Whoever counts that says why. */
  private async shardAt({ runId, firstCase }: Place, encoded: string): Promise<Shard | undefined> {
    if (!this.trials.has(runId))
      this.trials.set(runId, { trial: this.trialOf(await this.db.run.findUnique({ where: { id: runId } })) });
    const trial = this.trials.get(runId)?.trial;
    if (!trial || firstCase >= trial.run.maxCases) return undefined;
    try {
      const shape = sheetShape(this.domains, trial.run, ScoreSheet.casesIn(encoded));
      return { ...trial, firstCase, sheet: ScoreSheet.decode(encoded, shape, { partly: true }) };
    } catch {
      return undefined;
    }
  }

  /** Only one that an evaluator scores on a set. Fresh seeds never come twice. */
  private trialOf(run: RunTerms | null): Trial | undefined {
    if (!run || run.caseSetId === null || run.proposalId === null) return undefined;
    const domain = this.domains.get(domainOf(run));
    const config = configOf(run);
    const evaluator = domain.evaluator?.(config);
    if (!evaluator) return undefined;
    const contender = run.sideNames.findIndex(isContender);
    // A cache can outlive a change to the grader's name or files, so only its version counts.
    const key = hashJson([teamOf(run.arenaName), run.strategyIds[contender], evaluator.version]);
    return { run, key, contender, isStateless: domain.isStateless?.(config) ?? false };
  }
}
