// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// It runs before any dependency exists, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
process.chdir(root);

// Output goes to standard error, because `npm pack` prints its result on standard output.
function run(command, env) {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (status === 0) return;
  console.error(`This failed: ${command}`);
  process.exit(1);
}

function fingerprint(paths) {
  const files = paths
    .flatMap((path) =>
      statSync(path).isFile() ? path : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
    )
    .filter((path) => statSync(path).isFile() && !path.endsWith('.spec.ts'))
    .sort();
  return files
    .reduce((hash, path) => hash.update(path).update(readFileSync(path)), createHash('sha256'))
    .digest('hex');
}

async function refresh(stamp, inputs, label, make) {
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  console.error(label);
  await make();
  writeFileSync(stamp, current);
}

function hasLockedPackages() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const { dependencies, devDependencies } = packages[''];
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return (
      existsSync(manifest) &&
      JSON.parse(readFileSync(manifest, 'utf8')).version.replace(/^v/, '') ===
        packages[`node_modules/${name}`].version
    );
  });
}

if (!hasLockedPackages()) {
  console.error('Installing dependencies…');
  // The first two flags undo what `npm install --global` passes down when it prepares a git checkout.
  run(
    'npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
  );
}

await refresh(
  'libs/adapters/store/src/generated/.stamp',
  ['prisma/schema.prisma', 'package-lock.json'],
  'Generating the database client…',
  () =>
    // Generating never runs the schema engine, but would download it unless told that it is at hand.
    run('node node_modules/prisma/build/index.js generate --no-hints', {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
    }),
);

await refresh(
  'dist/.stamp',
  [
    'apps',
    'libs',
    'scripts/bundle.js',
    'scripts/bundle-console.js',
    'scripts/inline-packages.js',
    'package-lock.json',
  ],
  'Building…',
  async () => {
    const { bundleHeldout } = await import('./bundle.js');
    rmSync('dist', { recursive: true, force: true });
    const { bundleConsole } = await import('./bundle-console.js');
    await Promise.all([bundleHeldout({ outdir: 'dist' }), bundleConsole('dist/console')]);
  },
);

// Only an installed package needs its types, and they take longer than the build.
if (process.env.npm_lifecycle_event === 'prepare') (await import('./declare-types.js')).declareTypes();
