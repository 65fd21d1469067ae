import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { LastingFolder } from '@heldout/blobs';
import { DEFAULT_CONFIG_FILE, print } from '@heldout/cli-kit';
import { HeldoutClient } from '@heldout/client';
import { readConfigFile } from '@heldout/evaluators';
import { newTokenSecret } from '@heldout/gate';
import { showcase } from '@heldout/labs';
import { createLog, setting } from '@heldout/platform';
import { evolveOnce } from '../lab/agents/evolve-once';
import { playDemo } from '../lab/demo/play';
import { applyArena, describeApplied } from '../project/apply';
import { applyReceivers, describeReceivers } from '../project/apply-receivers';
import { applyTokens, describeTokens } from '../project/apply-tokens';
import { declaredArenas } from '../project/declared-arenas';
import { declaredTokens } from '../project/declared-tokens';
import { repinUndeclared } from '../project/repin';
import { wantedReceivers } from '../project/wanted-receivers';
import { blobFolderIn, cacheFolderIn } from './data-folder';
import { type Embedded, type EmbeddedOptions, startEmbedded } from './embedded';
import { openCache, openEvaluators } from './evaluators';
import { closeOnSignal, listening } from './lifetime';
import { startSideAuditor } from './side-auditor';

const DEMO_ARENA = 'demo';

export type ServeFlags = Omit<EmbeddedOptions, 'log'> & {
  demo?: boolean;
  auditor: boolean;
  config?: string;
  force?: boolean;
};

export async function serve({ demo, auditor, config, force, ...flags }: ServeFlags): Promise<void> {
  const log = createLog(demo ? 'warn' : 'info');
  if (process.env['DATABASE_URL'])
    log.warn('serve keeps its own database and ignores DATABASE_URL; "heldout gate" uses it');
  if (process.env['HELDOUT_S3_URL'])
    log.warn('serve keeps blobs in its data folder and ignores HELDOUT_S3_URL; "heldout gate" uses it');
  const auditorToken = setting('HELDOUT_AUDITOR_TOKEN') ?? newTokenSecret();
  // The auditor reads this itself, but a bad one should stop start-up here.
  if (auditor) setting('HELDOUT_AUDITOR_MODELS');
  const file = config === undefined ? undefined : readConfigFile(config);
  const cache = openCache(new LastingFolder(blobFolderIn(flags.data)), cacheFolderIn(flags.data));
  const evaluators = await openEvaluators(file, { data: flags.data, cache });
  const pins = new Map(evaluators.map(({ spec, pin }) => [spec.name, pin ?? null]));
  const declared = file ? await declaredArenas(file, pins) : [];
  const tokens = file ? declaredTokens(file) : [];
  const receivers = file && wantedReceivers(file);
  // Worth nothing elsewhere, or once this process ends, so unlike the admin token it can be printed.
  const signInCode = randomBytes(16).toString('hex');
  const applyConfig = async (client: HeldoutClient) => {
    for (const arena of declared) print(describeApplied([await applyArena(client, arena, { force })]));
    for (const applied of await repinUndeclared(client, file!, pins)) print(describeApplied([applied]));
    for (const line of describeTokens(await applyTokens(client, tokens, declared))) print(line);
    for (const line of describeReceivers(await applyReceivers(client, receivers!))) print(line);
  };
  const gate = await listening(
    startEmbedded({
      ...flags,
      evaluators,
      configure: file && applyConfig,
      auditorToken,
      signInCode,
      keepsPerTrial: declared
        .filter(({ arena }) => arena.policy?.errorControl === 'per-trial')
        .map(({ arena }) => arena.name),
      evolveOnce: evolveOnce(showcase.arena, log),
      log,
    }),
    flags,
  );
  const sideAuditor = auditor ? startSideAuditor(gate.url, auditorToken, log) : undefined;
  closeOnSignal(
    {
      close() {
        sideAuditor?.stop();
        return gate.close().then(() => cache.close());
      },
    },
    log,
  );

  const client = new HeldoutClient({ url: gate.url, token: gate.adminToken });
  if (demo && !(await hasArena(client, DEMO_ARENA))) {
    await playDemo(client, DEMO_ARENA, print);
    print();
  }
  if (!file && existsSync(DEFAULT_CONFIG_FILE))
    print(`To use ${DEFAULT_CONFIG_FILE}, add --config ${DEFAULT_CONFIG_FILE}.`);
  print(`Heldout is listening on ${gate.url} (API reference: ${gate.url}/docs). Ctrl-C stops it.`);
  print(`Open the console: ${gate.url.replace(/0\.0\.0\.0|\[::\]/, '127.0.0.1')}/#sign-in=${signInCode}`);
  if (declared.length > 0) return;
  const { champion } = await client.arena(showcase.arena);
  print(firstStep(gate, showcase.firstChallenger(champion)));
}

async function hasArena(client: HeldoutClient, arena: string): Promise<boolean> {
  return [...(await client.arenas()), ...(await client.arenas({ archived: true }))].some(
    ({ name }) => name === arena,
  );
}

function firstStep({ url, adminTokenFile }: Embedded, challenger: object): string {
  const token = adminTokenFile ? `$(cat ${shellQuoted(adminTokenFile)})` : '$HELDOUT_ADMIN_TOKEN';
  return [
    `Propose a challenger from another terminal${adminTokenFile ? '' : ', with HELDOUT_ADMIN_TOKEN set as it is here or in .env'}:`,
    '',
    `  curl -s "${url}/v1/arenas/${showcase.arena}/proposals?wait=60" -H "Authorization: Bearer ${token}" -d ${shellQuoted(JSON.stringify(challenger))}`,
    '',
  ].join('\n');
}

const shellQuoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
