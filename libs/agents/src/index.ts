export * from './discover/explore';
export * from './discover/gemini-reasoner';
export * from './discover/heuristic';
export * from './discover/labs';
export * from './evolve/evolve';
export * from './evolve/gemini-proposer';
export * from './evolve/proposer';
export type { SearchOptions } from './evolve/screen';
export * from './evolve/search-proposer';
