import { blobsOf, type HeldoutClient, type LocalBlob } from '@heldout/client';
import type { BlobId, StrategyPatch } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import { byteSize, counted } from '@heldout/wording';
import { type Command, Option } from 'commander';
import { assignedValues, type StrategyFlags, withStrategyFlags } from '../arguments';
import { printError } from '../output/print';
import { folderTree } from './folder-tree';
import { gitTree } from './git-tree';
import type { LocalFiles } from './local-files';
import { singleFiles } from './single-files';
import { filesOfTree } from './tree';

export interface ChangeFlags extends StrategyFlags {
  dir?: string;
  git?: string;
  repo?: string;
  resend?: boolean;
}

/** What the flags lay over a strategy. */
export interface Changes {
  patch: StrategyPatch;
  /** The bytes of the patch's blobs, which go ahead of it. */
  blobs: Record<string, LocalBlob>;
  commit?: string;
}

export function withChangeFlags(command: Command): Command {
  return withStrategyFlags(command, 'a file of any kind')
    .option('--dir <folder>', "take a folder's files in place of the parent's")
    .addOption(
      // A receipt names the commit, so the files must be that commit's and no others.
      new Option('--git <ref>', "take a commit's files in place of the parent's").conflicts(['dir', 'file']),
    )
    .option('--repo <folder>', 'the repository for --git (default: the one that the command runs in)')
    .option('--resend', 'send binary and large files even if the gate has them');
}

/** Needs no gate. `dirSource` names the flag or field that gave `dir`. */
export async function readChanges(
  { set, file, dir, git, repo }: ChangeFlags,
  dirSource = '--dir',
): Promise<Changes> {
  if (repo !== undefined && git === undefined) throw new UsageError('--repo goes with --git.');
  const params = assignedValues(set, '--set');
  const single = await singleFiles(file);
  const { commit, tree } =
    git === undefined
      ? { commit: undefined, tree: dir === undefined ? undefined : await folderTree(dir, dirSource) }
      : await gitTree(repo ?? '.', git);
  for (const name of Object.keys({ ...single.files, ...single.blobs })) tree?.delete(name);
  const whole: LocalFiles | undefined = tree && (await filesOfTree(tree));
  const blobs = { ...whole?.blobs, ...single.blobs };
  const patch = {
    params,
    files: { ...whole?.files, ...single.files },
    ...(Object.keys(blobs).length > 0 && { blobs: blobsOf(blobs) }),
    ...(tree && { replaceFiles: true }),
  };
  return { patch, blobs, commit };
}

/** Sends the blobs that the gate lacks. `arena` is undefined for one that is yet to be made. */
export async function sendAhead(
  client: HeldoutClient,
  arena: string | undefined,
  { blobs }: Changes,
  { resend }: Pick<ChangeFlags, 'resend'> = {},
): Promise<void> {
  if (Object.keys(blobs).length > 0) await client.sendBlobs(blobs, { arena, resend, onSend: announce });
}

function announce(blobs: BlobId[]): void {
  const bytes = blobs.reduce((sum, blob) => sum + blob.bytes, 0);
  printError(`Sending ${counted(blobs.length, 'file')}, ${byteSize(bytes)}…`);
}
