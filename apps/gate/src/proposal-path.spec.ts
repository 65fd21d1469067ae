import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = 'apps/gate/src';
/** As docs/reference/architecture.md gives them. */
const STEPS = [
  'contest/intake',
  'contest/trials',
  'runs/dispatch',
  'runs/collect',
  'contest/verdicts',
  'views/proposals',
];

function importsOf(folder) {
  const sources = readdirSync(join(ROOT, folder)).filter((name) => !name.endsWith('.spec.ts'));
  return sources
    .flatMap((name) => [...readFileSync(join(ROOT, folder, name), 'utf8').matchAll(/from '(\.[^']+)'/g)])
    .map(([, path]) => join(folder, path));
}

it("goes back along a proposal's path only to queue more shards, and to schedule other proposals", () => {
  const backwards = STEPS.flatMap((step, index) =>
    importsOf(step)
      .filter((path) => STEPS.slice(0, index).includes(dirname(path)))
      .map((path) => `${step} → ${path}`),
  );

  expect([...new Set(backwards)].sort()).toEqual([
    'contest/verdicts → contest/trials/trial-scheduler',
    'contest/verdicts → runs/collect/collector',
    'runs/collect → runs/dispatch/next-shards',
    'runs/collect → runs/dispatch/shards',
  ]);
});
