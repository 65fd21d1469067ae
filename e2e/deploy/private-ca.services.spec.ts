import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import {
  containersOf,
  environmentOf,
  mountedFilesOf,
  objectsIn,
  overlay,
  podsOf,
  WITH_EVALUATOR,
} from './support/manifests';
import { deploymentOf, newProject } from './support/sandbox';

const sandboxOverlay = async () =>
  (await deploymentOf(await newProject(), 'production')).path('deploy/k8s/sandbox/production');

it.each([
  ['the production overlay', () => overlay(WITH_EVALUATOR), 4],
  ["the sandbox's", sandboxOverlay, 1],
])(
  'gives the CA to every container in %s that reaches PostgreSQL or Redis',
  async (_, makeOverlay, count) => {
    const folder = await makeOverlay();
    const secrets = join(folder, '../../components/private-ca/secrets');
    mkdirSync(secrets);
    writeFileSync(join(secrets, 'ca.crt'), 'a certificate');
    const file = join(folder, 'kustomization.yaml');
    const { components = [], ...rest } = parse(readFileSync(file, 'utf8'));
    writeFileSync(file, stringify({ ...rest, components: [...components, '../../components/private-ca'] }));

    const objects = await objectsIn(folder);

    const trusted = podsOf(objects).flatMap((pod) =>
      containersOf(pod).flatMap((container) => {
        const env = environmentOf(objects, container);
        if (!env.DATABASE_URL && !env.REDIS_URL) return [];
        return [mountedFilesOf(objects, pod, container)[env.NODE_EXTRA_CA_CERTS]?.content];
      }),
    );
    expect(trusted).toEqual(Array(count).fill('a certificate'));
  },
);
