import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfigFile } from '@heldout/evaluators';
import { conditionsOfPod, conditionsOfService } from './support/conditions';
import { danglingNames, environmentOf, find, objectsIn, OVERLAYS, podOf } from './support/manifests';
import { allows } from './support/network-policy';
import { launchProblems } from './support/product';
import { expectCounted, PIN } from './support/queues';
import { composeServices, deploymentOf, newProject } from './support/sandbox';
import { outputOf, run } from './support/tools';

const MB = 1024 ** 2;
const HELDOUT_CACHE_DIR = '/app/cache';
const outsider = (namespaceLabels = {}, address) => ({ namespaceLabels, address });

let project;
beforeAll(async () => (project = await newProject()));

function expectRoomForDefaultCaps({ memoryBytes, scratch: [tmp] }) {
  const { memoryMb, diskMb } = readConfigFile(join(project, 'heldout.yaml')).evaluators[0].sandbox;
  const forWorker = 1024 * MB;

  expect(memoryBytes).toBeGreaterThanOrEqual(forWorker + tmp.bytes + (memoryMb + 2 * diskMb) * MB);
}

describe("Compose's sandbox", () => {
  let copy, sandbox, others;
  beforeAll(async () => {
    copy = await deploymentOf(project, 'compose');
    ({ sandbox, ...others } = await composeServices(copy, '--profile=sandbox'));
  });

  it('starts only when it is asked for, and relaxes no other service', async () => {
    expect(await composeServices(copy)).toEqual(others);
    for (const { security_opt } of Object.values(others))
      expect(security_opt).toEqual(['no-new-privileges:true']);
  });

  it("has flags that exist, and a worker's secrets and networks", async () => {
    expect(await launchProblems({ args: sandbox.command, env: sandbox.environment })).toEqual([]);
    const given = Object.fromEntries(Object.entries(sandbox.environment).filter(([, value]) => value));
    expect(given).toEqual({ ...others.worker.environment, HELDOUT_CACHE_DIR });
    expect(Object.keys(sandbox.networks)).toEqual(Object.keys(others.worker.networks));
    expect(sandbox.volumes).toMatchObject([
      { source: copy.path('deploy/project'), read_only: true },
      { type: 'volume', target: HELDOUT_CACHE_DIR },
    ]);
  });

  it("gets the gate's bucket with a key of its own, and no other service gets either key", async () => {
    const bucket = { HELDOUT_S3_URL: 's3://models', HELDOUT_S3_ENDPOINT: 'http://127.0.0.1:8333' };
    const env = { ...bucket, GATE_S3_SECRET: 'for-writing', WORKER_S3_SECRET: 'for-reading' };
    const config = run('docker-compose', ['--profile=sandbox', 'config', '--format=json'], {
      cwd: copy.root,
      env,
    });
    const { gate, sandbox, ...rest } = JSON.parse(await outputOf(config)).services;

    expect(gate.environment).toMatchObject({ ...bucket, AWS_SECRET_ACCESS_KEY: 'for-writing' });
    expect(sandbox.environment).toMatchObject({ ...bucket, AWS_SECRET_ACCESS_KEY: 'for-reading' });
    expect(JSON.stringify(rest)).not.toMatch(/for-(writing|reading)/);
  });

  it('answers to the name by which Prometheus finds workers', () => {
    expect(sandbox.networks.metrics.aliases).toEqual(['worker']);
  });

  it('has the memory for a command at its default caps', () =>
    expectRoomForDefaultCaps(conditionsOfService(sandbox, copy.read('Dockerfile'))));

  it('keeps the copied project out of git', async () => {
    const git = (...args) => outputOf(run('git', args, { cwd: copy.root }));
    await git('init');

    expect(await git('ls-files', '--others', '--exclude-standard', 'deploy/project')).toBe(
      'deploy/project/.gitignore\ndeploy/project/kustomization.yaml\n',
    );
  });
});

describe.each(OVERLAYS)('the sandbox beside the %s overlay', (name) => {
  let copy, all, own, main, pod;
  const envOf = (objects, name) => environmentOf(objects, podOf(objects, name).spec.containers[0]);
  const renderOwn = () => objectsIn(copy.path(`deploy/k8s/sandbox/${name}`));
  beforeAll(async () => {
    copy = await deploymentOf(project, name);
    [all, main] = await Promise.all([renderOwn(), objectsIn(copy.path(`deploy/k8s/overlays/${name}`))]);
    own = all.filter(({ metadata }) => metadata.namespace === 'heldout-sandbox');
    pod = podOf(own, 'sandbox');
  });

  it('names only Secrets, keys, files, settings, flags, pods and ports that exist', async () => {
    expect(await danglingNames(own)).toEqual([]);
  });

  it("has a worker's image and secrets, with an address of Redis that holds in its namespace", () => {
    const worker = envOf(main, 'worker');
    const REDIS_URL = worker.REDIS_URL.replace('@redis:', '@redis.heldout:');

    expect(envOf(own, 'sandbox')).toEqual({ ...worker, REDIS_URL, HELDOUT_CACHE_DIR });
    expect(pod.spec.containers[0].image).toBe(podOf(main, 'worker').spec.containers[0].image);
    expect(pod.spec.automountServiceAccountToken).toBe(false);
  });

  it('follows a changed scrape token once make-secrets has run', async () => {
    writeFileSync(copy.path(`deploy/k8s/overlays/${name}/secrets/metrics-token`), 'a-new-token');
    await outputOf(copy.makeSecrets(name));

    expect(envOf(await renderOwn(), 'sandbox').HELDOUT_METRICS_TOKEN).toBe('a-new-token');
  });

  it('reaches only DNS and Redis, and admits only monitors', () => {
    // Only compared with the policies; nothing connects to it.
    const anyone = outsider({}, '203.0.113.7');
    const admits = (labels) => allows(own, outsider(labels), 'sandbox', 8080);

    expect([53, 443, 5432, 6379, 8080].filter((port) => allows(own, 'sandbox', anyone, port))).toEqual([
      53, 6379,
    ]);
    expect([{ 'heldout/monitor': 'true' }, { 'heldout/client': 'true' }].map(admits)).toEqual([true, false]);
  });

  it('has the memory for a command at its default caps', () =>
    expectRoomForDefaultCaps(conditionsOfPod(own, pod)));

  if (name === 'standalone')
    it("is admitted by Redis's policies only once it is applied", () => {
      const policy = find(all, 'NetworkPolicy', 'redis-from-sandbox');
      const sandbox = outsider({ 'kubernetes.io/metadata.name': find(all, 'Namespace').metadata.name });

      expect(policy.metadata.namespace).toBe('heldout');
      expect([main, [...main, policy]].map((set) => allows(set, sandbox, 'redis', 6379))).toEqual([
        false,
        true,
      ]);
    });
  else
    it("scales on its evaluator's queue, whatever the version and the pin", async () => {
      const grader = 'shards-external-v1.grader';
      const counted = [`${grader}.1`, `${grader}.2@${PIN}`, `${grader}.1@${PIN}-unsandboxed`];
      const { query } = find(own, 'ScaledObject').spec.triggers[0].metadata;

      await expectCounted(query, counted, [...counted, `${grader}-b.1@${PIN}`, 'shards-causal-v1']);
    });
});

it("the fleet's dashboard counts an evaluator's backlog, with or without a pin", async () => {
  const { panels } = JSON.parse(readFileSync('deploy/observability/grafana/dashboards/fleet.json', 'utf8'));
  const [{ expr }] = panels.find(({ title }) => title === 'Backlog').targets;
  const shards = ['', `@${PIN}`, `@${PIN}-unsandboxed`].map((pin) => `shards-external-v1.grader.1${pin}`);

  await expectCounted(expr, shards, [...shards, 'results']);
});
