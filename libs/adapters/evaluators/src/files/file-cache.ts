import { hash, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobStore } from '@heldout/blobs';
import type { FileTree, Strategy } from '@heldout/contracts';
import { byteSize } from '@heldout/wording';
import { Watchdog } from '../isolation/watchdog';
import { realPathOf } from '../paths';
import { BlobCopies } from './blob-copies';
import { CachedTree } from './cached-tree';

export interface CacheOptions {
  store: BlobStore;
  /** The cache is a folder of its own in this one, and goes with its process. */
  parent: string;
  mostBytes: number;
}

export interface Lease {
  tree: FileTree;
  /** Gives the tree back. False if its files were touched meanwhile. */
  end(): Promise<boolean>;
}

/** Bounds the work of adding up the room that they take. */
const MOST_TREES = 64;

export class CacheTooSmall extends Error {}

/** The strategies with blobs that a worker has been asked about, on its disk. The least recently used make room. */
export class FileCache {
  /** By their strategies' files, the least recently used first. */
  private readonly trees = new Map<string, CachedTree>();
  /** Those that were found touched, and that a call is still using. */
  private readonly spoilt = new Set<CachedTree>();
  private readonly freed = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();
  private readonly watchdog = new Watchdog();
  private readonly copies: BlobCopies;
  private isWatched = false;
  private lastAdmission: Promise<unknown> = Promise.resolve();

  /** It is made when it is first needed. */
  readonly folder: string;

  constructor(private readonly options: CacheOptions) {
    this.folder = join(realPathOf(options.parent), `heldout-cache-${randomUUID()}`);
    this.copies = new BlobCopies(options.store, this.folder, this.closing.signal);
  }

  /** Fetches what it lacks. If calls under way fill the cache, it waits for them. */
  async lend(strategy: Strategy): Promise<Lease> {
    const key = hash('sha256', JSON.stringify([strategy.files, strategy.blobs]));
    for (;;) {
      const tree = await this.inTurn(() => this.admit(key, strategy));
      const end = (isSound: boolean) => {
        this.release(key, tree, isSound);
        return isSound;
      };
      try {
        await tree.built(this.copies);
      } catch (error) {
        end(false);
        throw error;
      }
      if (await tree.isSound()) return { tree: tree.files, end: async () => end(await tree.isSound()) };
      end(false);
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await rm(this.folder, { recursive: true, force: true, maxRetries: 2 });
    await this.watchdog.close();
  }

  /** One at a time, so that a large strategy which waits for room is not overtaken for ever. */
  private inTurn<T>(step: () => Promise<T>): Promise<T> {
    const turn = this.lastAdmission.then(step);
    this.lastAdmission = turn.catch(() => undefined);
    return turn;
  }

  private async admit(key: string, strategy: Strategy): Promise<CachedTree> {
    this.closing.signal.throwIfAborted();
    let tree = this.trees.get(key);
    if (!tree) {
      await this.makeFolder();
      tree = new CachedTree(strategy, join(this.folder, randomUUID()));
      await this.makeRoomFor(tree);
    }
    this.trees.delete(key);
    this.trees.set(key, tree);
    tree.users++;
    return tree;
  }

  private async makeRoomFor(tree: CachedTree): Promise<void> {
    const { mostBytes } = this.options;
    if (bytesOf([tree]) > mostBytes)
      throw new CacheTooSmall(
        `a strategy's files take ${byteSize(bytesOf([tree]))}, and the worker's cache holds ${byteSize(mostBytes)}. Its operator can raise HELDOUT_CACHE_GB`,
      );
    for (;;) {
      for (const each of this.spoilt) if (each.users === 0) await this.evict(each, tree);
      const idle = [...this.trees].find(([, { users }]) => users === 0);
      const isCrowded = idle !== undefined && this.trees.size >= MOST_TREES;
      if (!isCrowded && bytesOf([...this.kept, tree]) <= mostBytes) return;
      if (idle) {
        this.trees.delete(idle[0]);
        await this.evict(idle[1], tree);
      } else if (this.kept.every(({ users }) => users > 0)) {
        await once(this.freed, 'freed', { signal: this.closing.signal });
      }
    }
  }

  private get kept(): CachedTree[] {
    return [...this.trees.values(), ...this.spoilt];
  }

  /** The copies that `newcomer` needs too stay. */
  private async evict(tree: CachedTree, newcomer: CachedTree): Promise<void> {
    this.spoilt.delete(tree);
    const others = [...this.kept, newcomer];
    await tree.remove();
    for (const key of tree.room.keys())
      if (!others.some(({ room }) => room.has(key))) await this.copies.drop(key);
  }

  private release(key: string, tree: CachedTree, isSound: boolean): void {
    tree.users--;
    if (!isSound && this.trees.get(key) === tree) {
      this.trees.delete(key);
      this.spoilt.add(tree);
    }
    this.freed.emit('freed');
  }

  /** Made again each time, since a system may clear out temporary files. */
  private async makeFolder(): Promise<void> {
    if (!this.isWatched) this.watchdog.watch({ marker: randomUUID(), folder: this.folder });
    this.isWatched = true;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
  }
}

function bytesOf(trees: CachedTree[]): number {
  const counted = new Set<string>();
  let total = 0;
  for (const { room } of trees)
    for (const [key, bytes] of room) {
      if (!counted.has(key)) total += bytes;
      counted.add(key);
    }
  return total;
}
