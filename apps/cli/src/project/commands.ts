import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ClientFlags,
  connect,
  DEFAULT_CONFIG_FILE,
  gateUrl,
  noteMissingWorkers,
  print,
  printError,
  printResult,
  withClientFlags,
} from '@heldout/cli-kit';
import { GateProblem, GateUnreachable } from '@heldout/client';
import { messageOf, UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import { trustedKeys } from '../inspect/ledger/trusted-keys';
import type { Applied, ApplyOptions } from './apply';
import { applyReceivers, describeReceivers } from './apply-receivers';
import { applyTokens, describeTokens } from './apply-tokens';
import { verifiedChampion } from './champion';
import { MANIFEST, readManifest } from './champion-manifest';
import { SKILL, writeSkill } from './skill';
import { writeChampion } from './write-champion';

const DOWNLOAD_PAUSE_MS = 60_000;
const WATCH_PAUSE_MS = 2000;

interface InitFlags {
  skill?: boolean;
  workspace?: string;
  url?: string;
}

interface ChampionFlags extends ClientFlags {
  out: string;
  key?: string;
  watch?: boolean;
  force?: boolean;
}

export function addProject(program: Command): void {
  program
    .command('init [dir]')
    .description('write a working project, private to you, and beside it a workspace for your agent')
    .option('--workspace <path>', "the agent's folder, new or empty (default: DIR-agent)")
    .option(
      '--url <url>',
      'the gate, as the agent will reach it (default: HELDOUT_URL, or that of a plain serve)',
    )
    .option('--skill', `write only ${SKILL}, which teaches a coding agent the loop (default dir: this one)`)
    .action(init);

  withClientFlags(program.command('apply [file]'))
    .description(
      "create or update a config file's arenas, tokens and receivers, and load its cases; it can be repeated",
    )
    .option('--config <file>', 'the same as [file]', DEFAULT_CONFIG_FILE)
    .option('--dry-run', 'check the file and say what would change')
    .option('--force', 'let a changed file replace a far larger set, or drop cases that were added to it')
    .action(apply);

  withClientFlags(program.command('champion <arena>'))
    .description("verify the ledger, and write the champion's files for deployment")
    .requiredOption('--out <dir>', `the folder; its knobs and id, and the gate's key, go in ${MANIFEST}`)
    .option('--key <pem>', "the gate's public key: a PEM file, or the PEM itself")
    .option('--watch', 'go on, following promotions and rollbacks')
    .option('--force', 'overwrite files that this command did not write; it accepts no other key')
    .action(deployChampion);
}

async function init(folder: string | undefined, flags: InitFlags): Promise<void> {
  if (flags.skill) {
    if ((flags.workspace ?? flags.url) !== undefined)
      throw new UsageError(`--skill writes only ${SKILL}, so it takes no --workspace or --url.`);
    const path = join(folder ?? '.', SKILL);
    if (!writeSkill(folder ?? '.')) throw new UsageError(`${path} exists. Move it, or name another folder.`);
    print(`Wrote ${path}. Have your coding agent read it.`);
    return;
  }
  if (!folder?.trim()) throw new UsageError('Name a folder for the project, as in: heldout init my-project');
  const url = new URL(gateUrl(flags)).href.replace(/\/$/, '');
  const { initProject } = await import('./init');
  const { project, workspace } = initProject(folder, { workspace: flags.workspace, url });
  print(
    [
      `Yours:        ${project}`,
      '              The config, the cases and the grader, closed to other users. Its README.md leads to a verdict.',
      `Your agent's: ${workspace}`,
      `              ${SKILL}, the champion's prompt, and in .env a proposer's token for ${url}.`,
      '',
      'An agent with a shell as your own user can read your folder, with the private cases and the admin token.',
      'Run it as another user, or in a container that mounts its workspace alone. README.md has the commands.',
    ].join('\n'),
  );
}

async function apply(
  path: string | undefined,
  flags: ClientFlags & { config: string } & ApplyOptions,
): Promise<void> {
  const [{ readConfigFile }, { declaredArenas }, { applyArena, describeApplied }] = await Promise.all([
    import('@heldout/evaluators'),
    import('./declared-arenas'),
    import('./apply'),
  ]);
  const { declaredTokens } = await import('./declared-tokens');
  const { pinsOf } = await import('./pins');
  const { repinUndeclared } = await import('./repin');
  const { wantedReceivers } = await import('./wanted-receivers');
  const file = readConfigFile(path ?? flags.config);
  const wantedTokens = declaredTokens(file);
  const notify = wantedReceivers(file);
  const pins = await pinsOf(file);
  const declared = await declaredArenas(file, pins);
  const client = connect(flags);
  const arenas: Applied[] = [];
  for (const arena of declared) {
    try {
      arenas.push(await applyArena(client, arena, flags));
    } catch (error) {
      printError(
        `${arenas.length > 0 ? `${describeApplied(arenas, flags.dryRun)}\n` : ''}${arena.arena.name}: stopped, perhaps part-way. Mend it, and apply again.`,
      );
      throw error;
    }
  }
  arenas.push(...(await repinUndeclared(client, file, pins, flags.dryRun)));
  const tokens = await applyTokens(client, wantedTokens, declared, flags).catch((error: unknown) => {
    printError(
      `${describeApplied(arenas, flags.dryRun)}\ntokens: stopped, perhaps part-way. Mend it, and apply again.`,
    );
    throw error;
  });
  const done = [describeApplied(arenas, flags.dryRun), ...describeTokens(tokens, flags.dryRun)];
  const receivers = await applyReceivers(client, notify, flags).catch((error: unknown) => {
    printError(`${done.join('\n')}\nnotify: stopped, perhaps part-way. Mend it, and apply again.`);
    throw error;
  });
  printResult(flags, { dryRun: flags.dryRun ?? false, arenas, tokens, receivers }, () =>
    [...done, ...describeReceivers(receivers, flags.dryRun)].join('\n'),
  );

  await noteMissingWorkers(client);
}

async function deployChampion(arena: string, flags: ChampionFlags): Promise<void> {
  if (flags.out.trim() === '') throw new UsageError('--out must name a folder.');
  const client = connect(flags);
  const keys = flags.key === undefined ? undefined : trustedKeys(flags.key);
  let earlier = readManifest(flags.out);
  const deploy = async () => {
    const champion = await verifiedChampion(client, arena, { keys, earlier, folder: flags.out });
    const { strategy, ledger } = champion;
    const signer = earlier
      ? ' The ledger goes on from the key that this folder knew.'
      : ` The signer is unchecked (see --key). From now on this folder holds the gate to its key, ${ledger.keyId}.`;
    earlier = await writeChampion(client, champion, flags.out, flags.force);
    print(
      flags.json
        ? JSON.stringify(earlier)
        : `Wrote ${strategy.id} to ${flags.out}, by the verified ${ledger.crownedBy.kind} entry ${ledger.crownedBy.hash}.${keys ? '' : signer}`,
    );
    return ledger;
  };

  for (let deployed = await deploy(); flags.watch;) {
    await sleep(WATCH_PAUSE_MS);
    try {
      const [{ champion, head }, [key]] = await Promise.all([client.arena(arena), client.keys()]);
      // A rotation is noted at once, so that the retired key cannot sign a ledger that this folder would take.
      if (
        champion.id !== deployed.champion ||
        key?.keyId !== deployed.keyId ||
        head.seq < deployed.entries - 1
      )
        deployed = await deploy();
    } catch (error) {
      // What is deployed stays through an outage of any length.
      if ((error as Error).cause instanceof GateUnreachable) {
        printError(`${messageOf(error)} Trying again in a minute…`);
        await sleep(DOWNLOAD_PAUSE_MS);
      } else if (!(
        error instanceof GateUnreachable ||
        (error instanceof GateProblem && error.retryAfterSeconds)
      ))
        throw error;
    }
  }
}
