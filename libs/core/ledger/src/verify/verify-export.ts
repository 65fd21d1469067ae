import {
  type ArenaUse,
  type Entry,
  EXPORT_FORMAT,
  ExportedEntry,
  ExportedStrategy,
  ExportHeader,
  JsonObject,
  repeatsAName,
  type StoredStrategy,
} from '@heldout/contracts';
import { NotCanonical } from '../hashing';
import type { VerifyingKey } from '../keys';
import { identify } from '../strategy';
import { Chain } from './chain';
import { check, type FaultCode, LedgerFault, shaped } from './fault';
import { History, isKnownKind } from './history';
import { type Shortfall, Shortfalls } from './shortfalls';
import { keyIn, Signers } from './signers';
import { checkVerdict, type Depth, type Replay } from './verdict';

export interface VerifyOptions {
  /** Any of the gate's keys, got from somewhere other than the file. Without one, the file vouches for itself. */
  keys?: VerifyingKey[];
  /** The last entry's hash, got from somewhere other than the file. Without it, a dropped tail can pass. */
  head?: string;
  replay?: Replay;
  /** Told of each entry that has passed. The file as a whole may yet fail. */
  onEntry?: (entry: Entry) => void;
  /** Told, once the whole file has passed, what its trials have used up. */
  onUse?: (use: ArenaUse) => void;
}

export interface Verified {
  ok: true;
  arena: string;
  entries: number;
  receipts: number;
  /** The depth that every receipt reached. */
  depth: Depth;
  receiptsByDepth: Record<Depth, number>;
  notRecomputed: Shortfall[];
  notReplayed: Shortfall[];
  head: string;
  headChecked: boolean;
  /** The key in use at the head, and those that it succeeded. */
  keyId: string;
  earlierKeyIds: string[];
  signerChecked: boolean;
  champion: string;
  /** The entry that made it champion. */
  crownedBy: Pick<Entry, 'kind' | 'hash'>;
  openTrials: number;
  /** Kinds of entry and types of line that this release does not know. */
  unknownKinds: string[];
}

export interface Rejected {
  ok: false;
  code: FaultCode;
  /** The first bad entry. Null when the header is at fault. */
  seq: number | null;
  line: number;
  message: string;
}

/** Checks an exported ledger one line at a time, with no server, and stops at the first fault. */
export async function verifyExport(
  lines: AsyncIterable<string> | Iterable<string>,
  options: VerifyOptions = {},
): Promise<Verified | Rejected> {
  let reading: Reading | undefined;
  let line = 0;
  try {
    for await (const text of lines) {
      line++;
      if (text.trim() === '') continue;
      if (reading) await reading.read(parseLine(text));
      else reading = new Reading(parseLine(text), options);
    }
    check(reading, 'MALFORMED', 'the file is empty');
    return reading.finish();
  } catch (error) {
    if (!(error instanceof LedgerFault || error instanceof NotCanonical)) throw error;
    const { code, seq } = error instanceof LedgerFault ? error : new LedgerFault('MALFORMED', error.message);
    return { ok: false, code, seq: seq ?? reading?.chain.nextSeq ?? null, line, message: error.message };
  }
}

class Reading {
  readonly chain: Chain;
  private readonly header: ExportHeader;
  /** A strategy's line stands just before the entry that needs it, so none is held for long. */
  private readonly offered = new Map<string, StoredStrategy>();
  private readonly history = new History((id) => {
    const strategy = this.offered.get(id);
    check(strategy, 'BAD_STRATEGY', `the line with its strategy ${id} is missing`);
    return strategy;
  });
  private readonly receiptsByDepth = { chain: 0, verdicts: 0, scores: 0 };
  private readonly shortfalls: Shortfalls;
  private readonly unknownKinds = new Set<string>();
  private hasMetHead = false;
  private crownedBy: Verified['crownedBy'] | undefined;

  constructor(
    firstLine: JsonObject,
    private readonly options: VerifyOptions,
  ) {
    check(
      firstLine['type'] === 'header',
      'MALFORMED',
      'the file has no header; make it with "heldout export"',
    );
    this.header = shaped(ExportHeader, firstLine, 'the header');
    check(
      this.header.v === EXPORT_FORMAT.v,
      'UNKNOWN_FORMAT',
      `the file has format ${this.header.v}; a newer heldout may read it`,
    );
    const claimed = this.header.keys.map(({ publicKeyPem }) => keyIn(publicKeyPem, 'the header'));
    this.chain = new Chain(this.header.arena, new Signers(claimed, options.keys));
    this.shortfalls = new Shortfalls(options.replay !== undefined);
  }

  async read(line: JsonObject): Promise<void> {
    const { type } = line;
    check(
      typeof type === 'string' && type !== 'header',
      'MALFORMED',
      'a line has no type, or is a second header',
    );
    if (type === 'strategy') this.offer(shaped(ExportedStrategy, line, 'its strategy'));
    else if (type === 'entry') await this.readEntry(line);
    else this.unknownKinds.add(type);
  }

  finish(): Verified {
    const { chain, history, options, receiptsByDepth } = this;
    check(chain.head && history.championId, 'WRONG_HEAD', 'it is missing: the file holds no entry');
    for (const head of [this.hasMetHead ? undefined : options.head, this.header.head.hash]) {
      check(
        !head || head === chain.head.hash,
        'WRONG_HEAD',
        `it is missing: the file ends without the head ${head ?? ''}, so it was cut short or its history differs`,
      );
    }
    chain.signers.checkTrust();
    options.onUse?.(history.use);
    const keyIds = chain.signers.succession.map(({ keyId }) => keyId);
    const reached = (['chain', 'verdicts', 'scores'] as const).find((depth) => receiptsByDepth[depth] > 0);
    return {
      ok: true,
      arena: this.header.arena,
      entries: chain.nextSeq,
      receipts: receiptsByDepth.chain + receiptsByDepth.verdicts + receiptsByDepth.scores,
      depth: reached ?? 'chain',
      receiptsByDepth,
      notRecomputed: this.shortfalls.notRecomputed,
      notReplayed: this.shortfalls.notReplayed,
      head: chain.head.hash,
      headChecked: options.head !== undefined,
      keyId: keyIds.at(-1)!,
      earlierKeyIds: keyIds.slice(0, -1),
      signerChecked: options.keys !== undefined,
      champion: history.championId,
      crownedBy: this.crownedBy!,
      openTrials: history.openTrials.size,
      unknownKinds: [...this.unknownKinds],
    };
  }

  private offer(strategy: StoredStrategy): void {
    check(
      identify(strategy).id === strategy.id,
      'BAD_STRATEGY',
      `strategy ${strategy.id} does not match its id`,
    );
    this.offered.set(strategy.id, strategy);
  }

  private async readEntry(line: JsonObject): Promise<void> {
    const entry = shaped(ExportedEntry, line, 'it');
    // An audit changes nothing and comes in its own time, so it may follow a head that was noted at a verdict.
    const isPastHead =
      this.chain.head?.hash === this.header.head.hash || (this.hasMetHead && entry.kind !== 'audit');
    check(!isPastHead, 'WRONG_HEAD', 'it follows the entry that should be the head');
    this.chain.check(entry);
    check(
      entry.kind === 'verdict' || !(entry.details ?? entry.evidence),
      'MALFORMED',
      'it is no receipt, yet has details or evidence',
    );
    if (!isKnownKind(entry.kind)) this.unknownKinds.add(entry.kind);
    const championBefore = this.history.championId;
    const ended = this.history.apply(entry);
    if (this.history.championId !== championBefore) this.crownedBy = { kind: entry.kind, hash: entry.hash };
    this.offered.clear();
    if (ended) {
      const depth = await checkVerdict(entry, ended, this.options.replay);
      this.receiptsByDepth[depth]++;
      this.shortfalls.note(depth, ended.registration, entry.evidence !== undefined);
    }
    this.chain.extend(entry);
    this.options.onEntry?.(entry);
    this.hasMetHead ||= entry.hash === this.options.head;
  }
}

function parseLine(text: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new LedgerFault('MALFORMED', 'the line is not one JSON object; the file was edited or cut short');
  }
  check(!repeatsAName(text, value), 'MALFORMED', 'the line gives a name twice');
  return shaped(JsonObject, value, 'the line');
}
