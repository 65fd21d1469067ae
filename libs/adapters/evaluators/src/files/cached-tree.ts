import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type FileTree, type Strategy, topNamesOf } from '@heldout/contracts';
import { fewAtOnce } from '@heldout/platform';
import { type BlobCopies, keyOf } from './blob-copies';
import { stampOf } from './stamps';

const FILES_AT_ONCE = 8;
/** What even an empty file or a link is taken to cost. */
const BYTES_AN_ENTRY = 512;

/** All of one strategy's files in a folder. Its texts are there too, so that a script finds those beside it. */
export class CachedTree {
  readonly files: FileTree;
  /** The room that it takes, by what takes it. Trees that have a blob in common share its room. */
  readonly room: Map<string, number>;
  /** The calls that are using it. */
  users = 0;
  private readonly stamps = new Map<string, string | undefined>();
  private building: Promise<void> | undefined;

  constructor(
    private readonly strategy: Strategy,
    root: string,
  ) {
    const blobs = Object.entries(strategy.blobs ?? {});
    this.files = { root, mounted: topNamesOf(blobs.map(([name]) => name)) };
    const textBytes = Object.values(strategy.files).reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    this.room = new Map([
      [root, textBytes + BYTES_AN_ENTRY * blobs.length],
      ...blobs.map(([, blob]) => [keyOf(blob), blob.bytes] as const),
    ]);
  }

  built(copies: BlobCopies): Promise<void> {
    return (this.building ??= this.build(copies));
  }

  /** Whether each file is as it was when its contents were checked. */
  async isSound(): Promise<boolean> {
    let isSound = true;
    await fewAtOnce(FILES_AT_ONCE, [...this.stamps], async ([path, stamp]) => {
      if (stamp === undefined || (await stampOf(path)) !== stamp) isSound = false;
    });
    return isSound;
  }

  remove(): Promise<void> {
    return rm(this.files.root, { recursive: true, force: true }).catch(() => undefined);
  }

  private async build(copies: BlobCopies): Promise<void> {
    const { files, blobs = {} } = this.strategy;
    const at = (name: string) => join(this.files.root, name);
    const folders = [...new Set(Object.keys({ ...files, ...blobs }).map((name) => dirname(at(name))))];
    for (const folder of folders) await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      await writeFile(at(name), text, { mode: 0o444, flag: 'wx' });
      this.stamps.set(at(name), await stampOf(at(name)));
    }
    await fewAtOnce(FILES_AT_ONCE, Object.entries(blobs), async ([name, blob]) => {
      this.stamps.set(at(name), await copies.linkTo(blob, at(name)));
    });
  }
}
