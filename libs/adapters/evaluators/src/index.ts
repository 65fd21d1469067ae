export { type ConfigFile, readConfigFile } from './config/config-file';
export type { DeclaredReceiver } from './config/declared-receivers';
export type { Evaluator, EvaluatorSpec } from './evaluator';
export { FileCache } from './files/file-cache';
export { openEvaluator } from './open-evaluator';
export { PinnedFiles } from './pin/pinned-files';
export { resolveValues } from './resolve-values';
export { TRANSPORTS } from './transports';
