import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const ADDRESS = '/console/assets';

// The console takes only types and a few constants from the contracts, so their schemas, and zod, can be left out.
const dropUnusedContracts = {
  name: 'drop-unused-contracts',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) =>
      /libs.core.contracts/.test(resolveDir)
        ? { path: join(resolveDir, `${path}.ts`), sideEffects: false }
        : undefined,
    );
  },
};

/** Everything that the console loads, so that it needs nothing from outside. */
export async function bundleConsole(folder) {
  const { metafile } = await build({
    entryPoints: ['apps/console/src/main.tsx', 'apps/console/src/icon.svg'],
    tsconfig: 'apps/console/tsconfig.json',
    outdir: join(folder, 'assets'),
    entryNames: '[name]-[hash]',
    loader: { '.svg': 'copy' },
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'external',
    metafile: true,
    logLevel: 'warning',
    plugins: [dropUnusedContracts],
  });
  const files = Object.keys(metafile.outputs);
  for (const file of files) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  const entries = files.filter((file) => /^(main|icon)-/.test(basename(file)));
  const page = readFileSync('apps/console/src/index.html', 'utf8').replace(
    /BUNDLED(\.\w+)/g,
    (_, extension) => `${ADDRESS}/${basename(entries.find((file) => file.endsWith(extension)))}`,
  );
  writeFileSync(join(folder, 'index.html'), page);
}
