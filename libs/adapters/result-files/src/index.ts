export { type Choices, pickResults, type Picked } from './pick/pick-results';
export type { ShownRow } from './pick/shown-rows';
export { readResults } from './read-results';
export type { ResultTable } from './result-table';
export type { Reading } from './source';
