import {
  type Entry,
  type EntryBody,
  type EntryKind,
  type Policy,
  type StoredStrategy,
} from '@heldout/contracts';
import { canonicalJson, type Head, sameJson, sealEntry, unsignedEntry } from '@heldout/ledger';
import { type Database, keyIdInUse, lockArena, type Prisma, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { canonicalInSlices } from '../../base/canonical-in-slices';
import { DATABASE } from '../../base/options';
import { Transactions, type Work } from '../../base/transactions';
import { type ArenaState, assertOpen, loadArena } from './arena-state';
import { entriesOf, findHead } from './entry-rows';
import { Keyring } from './keyring';

/** An arena whose row this transaction has locked. It is the only way to append to a ledger or move a champion. */
export class LockedArena {
  readonly tx: Transaction;
  private head: Head | null | undefined;
  private keyId: string | undefined;

  constructor(
    readonly work: Work,
    readonly state: ArenaState,
    private readonly keyring: Keyring,
  ) {
    this.tx = work.tx;
  }

  async append<Kind extends EntryKind>(kind: Kind, body: EntryBody<Kind>, at = new Date()): Promise<Entry> {
    const arena = this.state.name;
    const bodyText = await canonicalInSlices(body);
    const { head, keyId } = await this.chainEnd();
    const { arena: arenaName, ...sealed } = sealEntry(
      head,
      { arena, kind, body, at: at.toISOString() },
      this.keyring.get(keyId),
      bodyText,
    );
    const row = { ...sealed, arenaName, body: bodyText };
    await this.tx.entry.createMany({ data: row });
    this.head = row;
    this.work.announce({ arena, type: `ledger.${kind}`, subject: row.hash, data: { seq: row.seq } });
    return (await entriesOf([row]))[0]!;
  }

  /** The entry that `append` would make, with no signature, so that it can never pass for a fork of the ledger. */
  async foresee<Kind extends EntryKind>(kind: Kind, body: EntryBody<Kind>, at: Date): Promise<Entry> {
    const { head, keyId } = await this.chainEnd();
    const draft = { arena: this.state.name, kind, body, at: at.toISOString() };
    return { ...unsignedEntry(head, draft, keyId, await canonicalInSlices(body)), signature: '' };
  }

  /** `fallbackSeq` names the reign that a plain rollback from this one returns to. */
  async crown(champion: StoredStrategy, { seq }: Entry, fallbackSeq: number | null): Promise<void> {
    await this.tx.reign.createMany({
      data: { arenaName: this.state.name, seq, strategyId: champion.id, fallbackSeq },
    });
    await this.update({ championId: champion.id, championSeq: seq, termsSeq: seq, championScore: null });
    Object.assign(this.state, { champion, championSeq: seq, termsSeq: seq });
  }

  async adoptPolicy(policy: Policy, { seq }: Entry): Promise<void> {
    await this.update({ policy: canonicalJson(policy), termsSeq: seq });
    Object.assign(this.state, { policy, termsSeq: seq });
  }

  /** `entry` is given when trials will now measure something else. */
  async adoptConfig(terms: Pick<ArenaState, 'config' | 'caseSets' | 'queue'>, entry?: Entry): Promise<void> {
    const renewed = entry && { termsSeq: entry.seq, championScore: null };
    await this.update({
      ...terms,
      ...renewed,
      config: canonicalJson(terms.config),
      caseSets: canonicalJson(terms.caseSets),
    });
    Object.assign(this.state, terms, renewed);
  }

  async emptyFrontier({ seq }: Entry): Promise<void> {
    await this.update({ frontierSeq: seq });
    this.state.frontierSeq = seq;
  }

  async countTrial(alpha: number): Promise<void> {
    this.state.trials++;
    this.state.alphaSpent += alpha;
    await this.update({ trials: this.state.trials, alphaSpent: this.state.alphaSpent });
  }

  async noteChampionScore(championScore: number): Promise<void> {
    await this.update({ championScore });
  }

  async describeAs(description: string): Promise<void> {
    await this.update({ description });
    this.state.description = description;
  }

  async noteBudgetBegun(): Promise<void> {
    await this.update({ awaitsBudget: false });
    this.state.awaitsBudget = false;
  }

  /** `entry` is the restore, or null once that has been reviewed. */
  async setShutBy(entry: Entry | null): Promise<void> {
    this.state.shutSeq = entry && (this.state.shutSeq ?? entry.seq);
    await this.update({ shutSeq: this.state.shutSeq });
  }

  async recount(counts: Pick<ArenaState, 'trials' | 'alphaSpent'>): Promise<void> {
    await this.update(counts);
    Object.assign(this.state, counts);
  }

  async setArchivedAt(archivedAt: Date | null): Promise<void> {
    await this.update({ archivedAt });
    this.state.archivedAt = archivedAt;
  }

  assertOpen(): void {
    assertOpen(this.state);
  }

  private async chainEnd(): Promise<{ head: Head | null; keyId: string }> {
    this.head ??= await findHead(this.tx, this.state.name);
    // A rotation holds every arena's lock, so the key read under this one is the chain's.
    this.keyId ??= await keyIdInUse(this.tx);
    return { head: this.head, keyId: this.keyId! };
  }

  private async update(data: Prisma.ArenaUncheckedUpdateManyInput): Promise<void> {
    await this.tx.arena.updateMany({ where: { name: this.state.name }, data });
  }
}

@Injectable()
export class ArenaLocks {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly transactions: Transactions,
    private readonly keyring: Keyring,
  ) {}

  /** The state that `change` sees is read after the lock is won, so it holds until the commit. */
  with<T>(name: string, change: (arena: LockedArena) => Promise<T>): Promise<T> {
    return this.transactions.run(async (work) => change(await this.lock(work, name)));
  }

  /**
   * Does slow work on the arena's terms and champion before the lock, and again if they have moved by the time it is
   * won. `prepared` has settled, and may hold an error, so `change` decides which refusal comes first.
   */
  async withPrepared<Prepared, T>(
    name: string,
    prepare: (state: ArenaState) => Promise<Prepared>,
    change: (arena: LockedArena, prepared: Promise<Prepared>) => Promise<T>,
  ): Promise<T> {
    for (;;) {
      const before = await loadArena(this.db, name);
      const prepared = prepare(before);
      await Promise.allSettled([prepared]);
      const changed = await this.with(name, async (arena) => {
        const { termsSeq, caseSets } = arena.state;
        const hasMoved = termsSeq !== before.termsSeq || !sameJson(caseSets, before.caseSets);
        return hasMoved ? undefined : { result: await change(arena, prepared) };
      });
      if (changed) return changed.result;
    }
  }

  async lock(work: Work, name: string): Promise<LockedArena> {
    await lockArena(work.tx, name);
    return new LockedArena(work, await loadArena(work.tx, name), this.keyring);
  }
}
