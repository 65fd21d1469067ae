export { causal } from './causal';
export type { CausalConfig } from './config';
export type { Knobs } from './knobs';
export type { CausalTrace } from './trace';
export { countNormals } from './run-side';
export * from './study';
export { causalHard } from './hard/hard';
export { oracleScore } from './hard/oracle';
