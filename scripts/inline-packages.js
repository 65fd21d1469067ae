import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every command or thread loads these. As hundreds of small files, they take Node longer to find than to run. */
const INLINED = [
  '@exodus/bytes',
  '@stdlib/math-base-special-exp',
  '@stdlib/math-base-special-ln',
  'canonicalize',
  'cli-table3',
  'commander',
  'csv-stringify',
  'dotenv',
  'fastest-levenshtein',
  'pino',
  'prom-client',
  'yaml',
  'zod',
];

export const REQUIRE_FOR_COMMONJS =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const isInlined = (path) => INLINED.some((name) => path === name || path.startsWith(`${name}/`));

/** Leaves every package external, except those above and what they import. */
export const inlinePackages = {
  name: 'inline-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/ }, ({ path, kind, importer }) => {
      const isOwn = kind === 'entry-point' || path.startsWith('@heldout/');
      const isWithinPackage = importer.includes('node_modules') && !importer.endsWith('.ts');
      return isOwn || isInlined(path) || isWithinPackage ? undefined : { path, external: true };
    });
  },
};

/** The licences of the packages among a bundle's input files, which must travel with their code. */
export function licensesOf(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const namesByText = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be inlined.`);
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name} ${version}`]);
  }
  return [...namesByText].map(([text, names]) => `${names.join('\n')}\n\n${text}`).join('\n-----\n\n');
}
