export { groupedOrder, type RowOrder } from './grouped-order';
export { hasPrint, type Lines, linesOf, type RowPrints, sharedRows, sortedPrints } from './overlap';
export type { Repeat } from './repeats';
export { possiblePrints } from './row-prints';
export { steepShrinkage } from './shrinkage';
export { NO_GROUPS, SetSurvey, type Survey } from './survey';
