import {
  type Caller,
  type Details,
  type Entry,
  EXPORT_FORMAT,
  type ExportHeader,
  type RegistrationBody,
} from '@heldout/contracts';
import type { Head } from '@heldout/ledger';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { KeysService } from '../../arenas/keys/keys.service';
import { entryOf, findHead } from '../../arenas/state/entry-rows';
import { entrySpans } from '../../arenas/state/entry-spans';
import { loadStrategyTexts, strategyOf } from '../../arenas/strategies/strategy-rows';
import { maySee } from '../../base/access/sight';
import { found } from '../../base/not-found';
import { DATABASE } from '../../base/options';
import { evidenceInPieces } from './stored-evidence';

const MOST_CASES_HELD = 20_000;

interface SeenReceipt {
  id: string;
  details: string;
  /** Undefined if it is too long to be read with others. */
  evidence: string | undefined;
}

const line = (value: object) => `${JSON.stringify(value)}\n`;

/** Streams a ledger up to the head that it had when asked. Entries never change, so no snapshot is needed. */
@Injectable()
export class LedgerService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly keys: KeysService,
  ) {}

  async entries(arena: string, after: number): Promise<AsyncIterable<string>> {
    const pages = this.pages(arena, after, await this.headOf(arena));
    return (async function* () {
      for await (const entries of pages) yield entries.map(line).join('');
    })();
  }

  async export(caller: Caller, arena: string): Promise<AsyncIterable<string>> {
    const head = await this.headOf(arena);
    return this.exportLines(caller, {
      type: 'header',
      ...EXPORT_FORMAT,
      arena,
      head,
      keys: await this.keys.list(),
    });
  }

  private async *exportLines(caller: Caller, header: ExportHeader): AsyncIterable<string> {
    yield line(header);
    for await (const entries of this.pages(header.arena, -1, header.head)) {
      const strategies = await loadStrategyTexts(this.db, entries.flatMap(strategiesBroughtIn));
      const beside = this.detailsAndEvidence(
        caller,
        entries.filter(({ kind }) => kind === 'verdict').map(({ hash }) => hash),
      );
      for (const entry of entries) {
        for (const text of strategies.splice(0, strategiesBroughtIn(entry).length))
          yield line({ type: 'strategy', ...strategyOf(text) });
        const fields = JSON.stringify({ type: 'entry', ...entry });
        const seen = entry.kind === 'verdict' ? (await beside.next()).value : undefined;
        if (seen) yield* this.lineWith(fields, seen);
        else yield `${fields}\n`;
      }
    }
  }

  /** Stored texts are not parsed, since evidence can run to megabytes. */
  private async *lineWith(fields: string, { id, details, evidence }: SeenReceipt): AsyncIterable<string> {
    const head = `${fields.slice(0, -1)},"details":${details},"evidence":`;
    if (evidence === undefined) {
      yield head;
      yield* evidenceInPieces(this.db, id);
      yield '}\n';
    } else yield `${head}${evidence}}\n`;
  }

  /** Each receipt in turn, or undefined for one whose scores the caller may not see. */
  private async *detailsAndEvidence(
    caller: Caller,
    ids: string[],
  ): AsyncGenerator<SeenReceipt | undefined, undefined> {
    const rows = await this.db.receipt.findMany({
      where: { id: { in: ids }, hidden: maySee(caller, true) ? undefined : false },
      select: { id: true, details: true },
    });
    const seen = new Map(rows.map((row) => [row.id, row]));
    const lengths = new Map(rows.map((row) => [row.id, (JSON.parse(row.details) as Details).cases]));
    const isShort = (id: string) => (lengths.get(id) ?? Infinity) <= MOST_CASES_HELD;
    const longest = Math.max(1, ...ids.filter(isShort).map((id) => lengths.get(id)!));
    const batchSize = Math.floor(MOST_CASES_HELD / longest);

    for (let start = 0; start < ids.length; start += batchSize) {
      const batch = ids.slice(start, start + batchSize);
      const evidence = await this.db.evidence.findMany({
        where: { receiptId: { in: batch.filter(isShort) } },
      });
      for (const id of batch) {
        const receipt = seen.get(id);
        yield receipt && { ...receipt, evidence: evidence.find(({ receiptId }) => receiptId === id)?.cases };
      }
    }
  }

  private async *pages(arenaName: string, after: number, head: Head): AsyncIterable<Entry[]> {
    for await (const seq of entrySpans(this.db, arenaName, after, head.seq))
      yield (await this.db.entry.findMany({ where: { arenaName, seq }, orderBy: { seq: 'asc' } })).map(
        entryOf,
      );
  }

  private async headOf(arena: string): Promise<Head> {
    return found(await findHead(this.db, arena), 'arena', arena);
  }
}

function strategiesBroughtIn({ kind, body }: Entry): string[] {
  if (kind === 'registration') {
    const { sides, claim, parent = sides['champion'] } = body as RegistrationBody;
    if (claim) return Object.values(sides);
    const { champion, challenger } = sides;
    const formerBest = Object.values((body as RegistrationBody).formerBest ?? {}).flatMap((names) =>
      names.map((name) => sides[name]!),
    );
    return [
      ...new Set([
        ...(parent === undefined || parent === champion ? [] : [parent]),
        ...formerBest,
        challenger!,
      ]),
    ];
  }
  return ['arena', 'promotion', 'rollback'].includes(kind) ? [body['champion'] as string] : [];
}
