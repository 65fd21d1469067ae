import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(
  readFileSync(new URL('tsconfig.base.json', import.meta.url), 'utf8'),
).compilerOptions;

export const SHARED = {
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: ['\\.(services|long|live)\\.spec\\.ts$'],
  testEnvironment: '<rootDir>/scripts/jest-environment.js',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '@swc/jest' },
  moduleNameMapper: Object.fromEntries(
    Object.entries(paths).map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`]),
  ),
};

/** Jest runs this only if a test of that project was chosen, so a unit test builds nothing. */
export const WITH_PRODUCT = { globalSetup: '<rootDir>/e2e/support/setup.js' };

/** `npm test` leaves out what needs PostgreSQL and Redis, what starts many processes, and what needs a Gemini key. */
export default {
  testTimeout: 120_000,
  // Many tests wait, for a pause or a time limit, so a third keeps two cores busy.
  maxWorkers: 3,
  projects: [
    { ...SHARED, displayName: 'unit', roots: ['<rootDir>/apps', '<rootDir>/libs'] },
    { ...SHARED, ...WITH_PRODUCT, displayName: 'integration', roots: ['<rootDir>/e2e'] },
  ],
};
