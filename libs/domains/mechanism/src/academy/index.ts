export { Student, StudentKnobs } from '../student';
export type { Configuration } from '../world/physics';
export { describeRule } from '../world/rules';
export * from './admission';
export type { Curriculum } from './curricula';
export * from './procedural-teacher';
export { configurationOf, TASK_GUIDE } from './task';
export * from './training';
export * from './transfer';
