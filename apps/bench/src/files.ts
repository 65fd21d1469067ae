import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localBlob } from '@heldout/client';
import { count, table } from '@heldout/wording';
import { Child } from './fleet/child';
import { HELDOUT, scratchFolder, withFleet } from './fleet/fleet';
import { s3ServerIn } from './fleet/s3-server';

const MOST_GROWTH_MB = 100;
const MB = 1_000_000;

/** Scores a model by its first byte, once it has read the whole file and found the hash that the request gives. */
const GRADER = `
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

const sha256 = createHash('sha256');
let first;
for await (const chunk of createReadStream('model.bin')) {
  first ??= chunk[0];
  sha256.update(chunk);
}
const hash = sha256.digest('hex');
for await (const line of createInterface({ input: process.stdin })) {
  const isWhole = JSON.parse(line).strategy.blobs['model.bin'].hash === hash;
  console.log(JSON.stringify({ metrics: { correct: isWhole ? first : 0 } }));
}`;

const CONFIG = {
  evaluators: { grader: { command: [process.execPath, 'grader.mjs'], reuse: true, concurrency: 1 } },
  arenas: ['small', 'large'].map((name) => ({
    name,
    domain: 'external',
    config: { evaluator: 'grader', metrics: [{ name: 'correct', direction: 'max', min: 0, max: 1 }] },
    champion: { dir: 'first' },
  })),
};

interface Product {
  servers: Record<string, Child>;
  heldout(...args: string[]): Child;
}

interface Row {
  store: string;
  process: string;
  /** A server's before the large file, and the most that a command takes with a small one. */
  baseMb: number;
  peakMb: number;
  seconds?: number;
}

export interface FilesBenchReport {
  ok: boolean;
  mb: number;
  rows: Row[];
}

interface Inputs {
  config: string;
  small: string;
  large: string;
}

export async function runFilesBench(mb: number): Promise<FilesBenchReport> {
  const inputs = await writeInputs(mb);
  const rows = [...(await onFolder(inputs)), ...(await onS3(inputs))];
  return { ok: rows.every(({ baseMb, peakMb }) => peakMb - baseMb < MOST_GROWTH_MB), mb, rows };
}

async function writeInputs(mb: number): Promise<Inputs> {
  const project = scratchFolder();
  mkdirSync(join(project, 'first'));
  writeFileSync(join(project, 'first/model.bin'), Buffer.from([0]));
  writeFileSync(join(project, 'grader.mjs'), GRADER);
  writeFileSync(join(project, 'heldout.yaml'), JSON.stringify(CONFIG));
  const models = scratchFolder();
  const inputs = {
    config: join(project, 'heldout.yaml'),
    small: join(models, 'small'),
    large: join(models, 'large'),
  };
  await writeFile(inputs.small, winningModel(1));
  await writeFile(inputs.large, winningModel(mb));
  return inputs;
}

function* winningModel(mb: number): Iterable<Buffer> {
  for (let written = 0; written < mb; written++) yield randomBytes(MB).fill(1, 0, 1);
}

async function onFolder(inputs: Inputs): Promise<Row[]> {
  const cwd = scratchFolder();
  const env: NodeJS.ProcessEnv = { PATH: process.env['PATH'] };
  const heldout = (...args: string[]) => new Child(process.execPath, [HELDOUT, ...args], { cwd, env });
  const serve = heldout('serve', '--config', inputs.config, '--port', '0', '--no-auditor');
  try {
    env['HELDOUT_URL'] = (await serve.prints(/Heldout is listening on (http:\S+)/))[1];
    return await measure('folder', { servers: { serve }, heldout }, inputs);
  } finally {
    await serve.stop();
    rmSync(cwd, { recursive: true });
  }
}

async function onS3(inputs: Inputs): Promise<Row[]> {
  const cwd = scratchFolder();
  const s3 = await s3ServerIn(cwd);
  const server = new Child(s3.program, s3.args, { cwd });
  try {
    await s3.makeBucket();
    return await withFleet(async (fleet) => {
      const heldout = (...args: string[]) => fleet.heldout(...args);
      const worker = heldout('worker', '--config', inputs.config, '--evaluator', 'grader');
      await worker.prints(/worker ready/);
      await heldout('apply', inputs.config).succeeds();
      return measure('S3', { servers: { gate: fleet.gate, worker }, heldout }, inputs);
    }, s3.gateEnv);
  } finally {
    s3.close();
    await server.stop('SIGKILL');
  }
}

async function measure(store: string, product: Product, { small, large }: Inputs): Promise<Row[]> {
  const warm = await takeThrough(product, 'small', small);
  const servers = Object.entries(product.servers);
  const before = servers.map(([, server]) => server.residentMb());
  const work = takeThrough(product, 'large', large);
  const peaks = await Promise.all(servers.map(([, server]) => server.peakMbDuring(work)));
  return [
    ...(await work).map((command, index) => ({ store, ...command, baseMb: warm[index]!.peakMb })),
    ...servers.map(([name], index) => ({
      store,
      process: name,
      baseMb: before[index]!,
      peakMb: peaks[index]!,
    })),
  ];
}

/** Throws unless the model is promoted, and comes back as it was. */
async function takeThrough(product: Product, arena: string, model: string) {
  const run = async (command: string, ...args: string[]) => {
    const startedAt = performance.now();
    const child = product.heldout(command, arena, ...args);
    const peakMb = await child.peakMbDuring(child.succeeds());
    return { process: command, peakMb, seconds: (performance.now() - startedAt) / 1000 };
  };
  const out = scratchFolder();
  const commands = [await run('submit', '--file', `model.bin=${model}`), await run('champion', '--out', out)];
  const [sent, written] = await Promise.all([localBlob(model), localBlob(join(out, 'model.bin'))]);
  if (sent.blob.hash !== written.blob.hash)
    throw new Error('The champion is not the file that was submitted.');
  rmSync(out, { recursive: true });
  return commands;
}

export function formatFilesBench({ ok, mb, rows }: FilesBenchReport): string {
  return [
    `A file of ${count(mb)} MB, through submit, a trial and champion. Resident memory, in MB:`,
    table(
      ['store', 'process', 'with 1 MB', 'peak', 'growth', 'seconds'],
      rows.map(({ store, process, baseMb, peakMb, seconds }) => [
        store,
        process,
        ...[baseMb, peakMb, peakMb - baseMb].map((each) => each.toFixed(0)),
        seconds?.toFixed(1) ?? '',
      ]),
    ),
    `The target, growth of under ${MOST_GROWTH_MB} MB in each, is ${ok ? 'met' : 'missed'}.`,
  ].join('\n');
}
