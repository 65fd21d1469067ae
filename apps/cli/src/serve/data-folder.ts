import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describeFileError, StartupError, syncWithParents, UsageError } from '@heldout/platform';
import { tryLock } from 'fs-native-extensions';

export const blobFolderIn = (data: string): string => resolve(data, 'blobs');
export const keyFileIn = (folder: string): string => resolve(folder, 'signing-key.pem');
export const cacheFolderIn = (data: string): string => resolve(data, 'cache');

/** The folder of an embedded gate, locked for as long as this process lives, however it dies. */
export class DataFolder {
  readonly path: string;
  readonly database: string;
  /** The scores and files of jobs that have not yet been stored. */
  readonly workInHand: string;
  private readonly lock: number;

  constructor(path: string, remedy = 'Stop it, or choose another with --data.') {
    this.path = resolve(path);
    this.database = join(this.path, 'database');
    this.workInHand = join(this.path, 'in-hand');
    try {
      // The database holds the seeds of running trials, so it is as private as the key.
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      this.lock = openSync(join(this.path, 'lock'), 'a', 0o600);
    } catch (error) {
      throw new UsageError(`--data: cannot use ${this.path}: ${describeFileError(error)}.`);
    }
    if (!tryLock(this.lock)) {
      throw new StartupError(`The data folder ${this.path} is in use by another "heldout serve". ${remedy}`);
    }
  }

  /** Makes the secret the first time, and returns its file once that would survive a power cut. */
  async keepSecret(file: string, make: () => string): Promise<string> {
    if (!existsSync(file)) {
      writeFileSync(`${file}.new`, make(), { mode: 0o600, flush: true });
      renameSync(`${file}.new`, file);
    }
    await syncWithParents(file);
    return file;
  }

  release(): void {
    closeSync(this.lock);
  }
}
