import { SHARED, WITH_PRODUCT } from './jest.config.js';

export default {
  ...SHARED,
  ...WITH_PRODUCT,
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/e2e'],
  testMatch: ['**/*.{services,long}.spec.ts'],
  testPathIgnorePatterns: [],
  testTimeout: 240_000,
  maxWorkers: 3,
  testSequencer: '<rootDir>/scripts/jest-sequencer.js',
};
