import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { inlinePackages, licensesOf, REQUIRE_FOR_COMMONJS } from './inline-packages.js';

// esbuild emits no decorator metadata, which Nest injects by, so SWC compiles and esbuild only links.
const compileWithSwc = {
  name: 'swc',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, { sourceMaps: 'inline' });
      // As a namespace, Zod's unused parts are left out, such as its messages in fifty languages.
      const contents = code.replace("import { z } from 'zod'", "import * as z from 'zod'");
      return { contents, loader: 'js' };
    });
  },
};

/** Bundles the workspace's own code and the packages that every command loads. Other packages stay external. */
export async function bundle({ plugins = [], ...options }) {
  const { metafile } = await build({
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    sourcemap: true,
    metafile: true,
    logLevel: 'warning',
    banner: { js: REQUIRE_FOR_COMMONJS },
    plugins: [...plugins, compileWithSwc, inlinePackages],
    ...options,
  });
  writeFileSync(join(options.outdir, 'THIRD-PARTY-LICENSES.txt'), licensesOf(Object.keys(metafile.inputs)));
}

/** The package's export, the command, and the files that its threads load. */
export function bundleHeldout(options) {
  return bundle({
    entryPoints: {
      client: 'libs/domains/registry/exports/index.ts',
      main: 'apps/cli/src/main.ts',
      action: 'apps/action/src/main.ts',
      'shard-thread': 'apps/worker/src/shard-thread.ts',
      'gate-thread': 'apps/cli/src/serve/gate-thread.ts',
      'law-thread': 'libs/domains/law/lab/regress/island.ts',
      'pglite-thread': 'libs/adapters/store/src/embedded/pglite-thread.ts',
    },
    ...options,
  });
}

/** The benchmarks, with the threads that they and their throwaway gates load. */
export function bundleBench(outdir) {
  return bundle({
    entryPoints: {
      main: 'apps/bench/src/main.ts',
      'shard-thread': 'apps/worker/src/shard-thread.ts',
      'gate-thread': 'apps/cli/src/serve/gate-thread.ts',
      'ladder-thread': 'apps/bench/src/ladder/thread.ts',
    },
    outdir,
  });
}
