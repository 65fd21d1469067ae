import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { FileTree } from '@heldout/contracts';
import type { HeldFolder } from './held-folder';
import { FOLDERS, unmounted, writeFiles } from './scratch';

/** Where libraries keep downloaded models, by the XDG convention. */
const CACHE_FOLDER = '.cache';
/** What mkdtemp gives its folders. */
const PRIVATE_MODE = 0o700;

/** Puts a reused process's folders back as they were, so that no call sees what another left. */
export class ScratchRestorer {
  private readonly original: Map<string, Stats>;
  /** Ours, and in a sandbox whatever else is mounted there. */
  private readonly firstEntries: string[];
  private readonly files: Record<string, string>;
  /** The mounts or links by which a tree's entries are in the working folder, and their inodes. */
  private readonly mounted: Map<string, number>;
  private ownTemporaryFolders: string[] | undefined;

  /** Make it before the program starts. */
  constructor(
    private readonly root: HeldFolder,
    files: Record<string, string>,
    tree?: FileTree,
  ) {
    this.files = unmounted(files, tree);
    this.mounted = new Map(
      tree?.mounted.map((name) => [name, lstatSync(join(root.at(FOLDERS.work), name)).ino]),
    );
    this.firstEntries = readdirSync(root.path);
    this.original = new Map(Object.values(FOLDERS).map((name) => [name, lstatSync(root.at(name))]));
  }

  /** Rejects if that cannot be done, as when the process has replaced its own working folder. */
  async restore(): Promise<void> {
    const { root } = this;
    await root.empty(({ name }) => this.firstEntries.includes(name));
    await this.reset(FOLDERS.home, (home) => home.empty(({ name }) => name === CACHE_FOLDER));
    await this.reset(FOLDERS.tmp, (tmp) => this.emptyTemporary(tmp));
    await this.reset(FOLDERS.work, (work) => {
      for (const [name, ino] of this.mounted)
        if (lstatSync(work.at(name)).ino !== ino) throw new Error("A strategy's file was replaced.");
      return this.emptyWork(work, '');
    });
    await writeFiles(root, this.files);
  }

  private reset(name: string, empty: (folder: HeldFolder) => Promise<unknown>): Promise<void> {
    const before = this.original.get(name)!;
    return this.root.within([name], async (folder) => {
      const now = await folder.handle.stat();
      if (now.ino !== before.ino) throw new Error('A scratch folder was replaced.');
      if (now.mode !== before.mode) await folder.handle.chmod(before.mode);
      await empty(folder);
    });
  }

  /** The strategy's folders stay in place, since the process may be standing in one. */
  private async emptyWork(folder: HeldFolder, prefix: string): Promise<void> {
    const names = Object.keys(this.files);
    const isMounted = (name: string) => this.mounted.has(prefix + name);
    const kept = await folder.empty(
      (entry) =>
        isMounted(entry.name) ||
        (entry.isDirectory() && names.some((name) => name.startsWith(`${prefix}${entry.name}/`))),
    );
    for (const name of kept.filter((each) => !isMounted(each)))
      await folder.within([name], async (inner) => {
        await inner.handle.chmod(this.original.get(FOLDERS.work)!.mode);
        await this.emptyWork(inner, `${prefix}${name}/`);
      });
  }

  /** A grader may make a temporary folder as it starts, and use it in every call. Only its sockets stay in it. */
  private async emptyTemporary(tmp: HeldFolder): Promise<void> {
    const isOwn = ({ name }: Dirent) =>
      this.ownTemporaryFolders?.includes(name) ?? (lstatSync(tmp.at(name)).mode & 0o777) === PRIVATE_MODE;
    this.ownTemporaryFolders = await tmp.empty((entry) => entry.isDirectory() && isOwn(entry));
    for (const name of this.ownTemporaryFolders)
      await tmp.within([name], (own) => own.empty((entry) => entry.isSocket()));
  }
}
