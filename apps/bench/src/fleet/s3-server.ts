import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, DeleteObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { UsageError } from '@heldout/platform';
import { freePort } from './programs';

const SEAWEEDFS = 'tmp/s3/bin/weed';
const PARTS = ['master', 'volume', 'filer', 's3'];
const BUCKET = 'heldout';
const PREFIX = 'blobs/';
const START_MS = 90_000;

const newKey = () => ({
  accessKey: randomBytes(8).toString('hex'),
  secretKey: randomBytes(16).toString('hex'),
});

/** How to run a throwaway SeaweedFS on loopback ports, from that working folder, and how to reach it. */
export async function s3ServerIn(folder: string) {
  if (!existsSync(SEAWEEDFS)) throw new UsageError('This needs an S3 server. Run: bash .ci/install-tools');
  const writer = newKey();
  const reader = newKey();
  const identities = [
    { name: 'gate', credentials: [writer], actions: ['Admin', 'Read', 'List', 'Write'] },
    { name: 'worker', credentials: [reader], actions: ['Read', 'List'] },
  ];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  // By default it makes seven volumes for each bucket, and has room for eight.
  writeFileSync(join(folder, 'master.toml'), '[master.volume_growth]\ncopy_1 = 1\n');

  const flags = PARTS.flatMap((part) => [`-${part}.port`, `-${part}.port.grpc`]);
  const ports = await Promise.all(flags.map(freePort));
  const endpoint = `http://127.0.0.1:${ports[flags.indexOf('-s3.port')]!}`;
  const credentials = { accessKeyId: writer.accessKey, secretAccessKey: writer.secretKey };
  const config = { endpoint, region: 'us-east-1', credentials };
  const client = new S3Client({ ...config, forcePathStyle: true, maxAttempts: 1 });
  const settingsOf = ({ accessKey, secretKey }: typeof writer) => ({
    HELDOUT_S3_URL: `s3://${BUCKET}/${PREFIX}`,
    HELDOUT_S3_ENDPOINT: endpoint,
    AWS_ACCESS_KEY_ID: accessKey,
    AWS_SECRET_ACCESS_KEY: secretKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  });

  return {
    program: resolve(SEAWEEDFS),
    args: [
      ...['server', '-dir=.', '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false'],
      ...['-s3', '-s3.config=s3.json', '-s3.port.iceberg=0'],
      ...flags.map((flag, index) => `${flag}=${ports[index]!}`),
    ],
    bucket: BUCKET,
    prefix: PREFIX,
    config,
    client,
    gateEnv: settingsOf(writer),
    workerEnv: settingsOf(reader),
    makeBucket: () => makeBucket(client),
    /** A server that is killed leaves its sockets. */
    close() {
      client.destroy();
      for (const name of readdirSync('/tmp'))
        if (ports.includes(Number(/^seaweedfs-.+-(\d+)\.sock$/.exec(name)?.[1]))) rmSync(join('/tmp', name));
    },
  };
}

/** After its first write, the server holds all others until it has been up for about 20 seconds. */
async function makeBucket(client: S3Client): Promise<void> {
  const probe = { Bucket: BUCKET, Key: 'probe' };
  await onceUp(() => client.send(new CreateBucketCommand({ Bucket: BUCKET })));
  for (const Body of ['first', 'second'])
    await onceUp(() => client.send(new PutObjectCommand({ ...probe, Body })));
  await client.send(new DeleteObjectCommand(probe));
}

async function onceUp(request: () => Promise<unknown>): Promise<unknown> {
  const deadline = Date.now() + START_MS;
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(100);
  }
}
