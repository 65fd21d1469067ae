export * from './forecast';
export * from './format';
export * from './rough-gain';
export * from './scope';
export type * from './types';
