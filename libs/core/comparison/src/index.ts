export { compare, compareSeveral } from './compare';
export { ComparisonError } from './comparison-error';
export { type PairedCase, pairedCases } from './paired-cases';
export { isAYes } from './terms';
export { isShownAbove } from './test/bounds';
export { tally } from './test/tally';
export type { CaseResult, CompareOptions, Comparison, ComparisonVerdict } from './types';
