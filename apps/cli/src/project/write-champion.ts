import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { blobIdOf } from '@heldout/blobs';
import { GateProblem, type HeldoutClient, localBlob } from '@heldout/client';
import { type BlobFile, fileNameProblem, isInsideGit, type Strategy } from '@heldout/contracts';
import { codeOf, describeFileError, fewAtOnce, messageOf, UsageError } from '@heldout/platform';
import type { VerifiedChampion } from './champion';
import { MANIFEST, type Manifest, readManifest } from './champion-manifest';

const DOWNLOADS_AT_ONCE = 4;
const DRAFTS = /^\.heldout-(\d+)\.partial$/;

/**
 * Every file that differs is fetched and checked before any is replaced. Each is replaced whole, and the manifest last.
 * Only files that an earlier manifest lists are overwritten or deleted.
 */
export async function writeChampion(
  client: HeldoutClient,
  champion: VerifiedChampion,
  folder: string,
  force = false,
): Promise<Manifest> {
  const { strategy } = champion;
  const manifest = manifestOf(champion);
  checkNames(manifest.files);
  const drafts = join(folder, `.heldout-${process.pid}.partial`);
  try {
    const ours = new Set(readManifest(folder)?.files);
    const stale = await staleFiles(strategy, folder);
    const isInTheWay = (name: string) => !ours.has(name) && statOf(join(folder, name))?.isFile();
    const foreign = force ? undefined : stale.find(isInTheWay);
    if (foreign)
      throw new UsageError(
        `--out: ${join(folder, foreign)} was not written by this command. Move it, or add --force.`,
      );

    makeDrafts(folder, drafts);
    await fewAtOnce(DOWNLOADS_AT_ONCE, [...stale.entries()], ([index, name]) =>
      draft(client, strategy, name, join(drafts, String(index))),
    );
    writeFileSync(join(drafts, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });

    const names = new Set(manifest.files);
    for (const name of ours) if (!names.has(name)) remove(folder, name);
    for (const [index, name] of stale.entries()) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      renameSync(join(drafts, String(index)), join(folder, name));
    }
    renameSync(join(drafts, MANIFEST), join(folder, MANIFEST));
    return manifest;
  } catch (error) {
    throw codeOf(error)
      ? new UsageError(`--out: cannot write in ${folder}: ${describeFileError(error)}.`)
      : error;
  } finally {
    if (existsSync(drafts)) rmSync(drafts, { recursive: true });
  }
}

function manifestOf({ strategy: { id, params, files, blobs }, ledger }: VerifiedChampion): Manifest {
  return {
    arena: ledger.arena,
    id,
    params,
    files: Object.keys({ ...files, ...blobs }),
    blobs,
    crownedBy: ledger.crownedBy,
    head: ledger.head,
    keyId: ledger.keyId,
    signerChecked: ledger.signerChecked,
  };
}

function checkNames(names: string[]): void {
  const inGit = names.find(isInsideGit);
  const unsafe = inGit
    ? { name: inGit, problem: 'lies in a .git folder' }
    : fileNameProblem([MANIFEST, ...names]);
  if (unsafe) throw new Error(`Nothing was written. The champion's file "${unsafe.name}" ${unsafe.problem}.`);
}

const statOf = (path: string) => (existsSync(path) ? statSync(path) : undefined);

/** Those that are absent or differ. What the folder holds is read again each time, whatever its manifest says. */
async function staleFiles({ files, blobs = {} }: Strategy, folder: string): Promise<string[]> {
  const wanted: [string, BlobFile][] = Object.entries(blobs);
  for (const [name, text] of Object.entries(files)) wanted.push([name, await blobIdOf([Buffer.from(text)])]);
  const stale: string[] = [];
  for (const [name, { hash, bytes, executable }] of wanted) {
    const stats = statOf(join(folder, name));
    const present =
      stats?.isFile() && stats.size === bytes ? (await localBlob(join(folder, name))).blob : undefined;
    // Some file systems call every file executable, and Windows none.
    const lacksMode = executable && !present?.executable && process.platform !== 'win32';
    if (present?.hash !== hash || lacksMode) stale.push(name);
  }
  return stale;
}

/** A command that was killed has left its own. */
function makeDrafts(folder: string, drafts: string): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const pid = Number(DRAFTS.exec(name)?.[1]);
    if (pid && (pid === process.pid || !isRunning(pid)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
  mkdirSync(drafts);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

async function draft(
  client: HeldoutClient,
  { files, blobs }: Strategy,
  name: string,
  path: string,
): Promise<void> {
  if (Object.hasOwn(files, name)) {
    writeFileSync(path, files[name]!, { flush: true });
    return;
  }
  await client.saveBlob(blobs![name]!, path).catch((cause: unknown) => {
    if (codeOf(cause) || cause instanceof GateProblem) throw cause;
    throw new Error(`Nothing was written. ${name}: ${messageOf(cause)}`, { cause });
  });
}

/** Its folders go too if that empties them, since the next champion may have a file of the same name. */
function remove(folder: string, name: string): void {
  if (statOf(join(folder, name))?.isFile()) rmSync(join(folder, name));
  for (let inner = dirname(name); inner !== '.'; inner = dirname(inner)) {
    const path = join(folder, inner);
    if (!statOf(path)?.isDirectory() || readdirSync(path).length > 0) return;
    rmdirSync(path);
  }
}
