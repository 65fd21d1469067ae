import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { bundleHeldout } from '../../scripts/bundle.js';

const EMPTY_DATABASE = 'tmp/e2e/empty-database';

/** Builds the product again with the puppet domain registered, and an empty database that tests copy to start sooner. */
export default async function setup() {
  for (const build of ['tmp/e2e/dist', 'tmp/e2e/new-kind']) rmSync(build, { recursive: true, force: true });
  mkdirSync('tmp/e2e', { recursive: true });
  await Promise.all([
    bundleHeldout({ outdir: 'tmp/e2e/dist', alias: { '@heldout/domains': './e2e/support/domains.ts' } }),
    keepEmptyDatabase(),
  ]);
}

/** It holds nothing of ours, so it lasts until PGlite changes. */
async function keepEmptyDatabase() {
  const stamp = `${EMPTY_DATABASE}.version`;
  const { version } = JSON.parse(readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8'));
  if ([stamp, EMPTY_DATABASE].every(existsSync) && readFileSync(stamp, 'utf8') === version) return;
  for (const path of [stamp, EMPTY_DATABASE]) rmSync(path, { recursive: true, force: true });
  const { PGlite } = await import('@electric-sql/pglite');
  await (await PGlite.create(EMPTY_DATABASE)).close();
  writeFileSync(stamp, version);
}
