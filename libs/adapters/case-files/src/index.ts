export { CaseFileError } from './case-file-error';
export type { CaseFormat, ReadCase, ReadOptions } from './read-case';
export { readCases } from './read-cases';
export { readSet } from './read-set';
