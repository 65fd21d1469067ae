// The gate's own checks, for a command that makes them before it sends anything. They load no server.
export { checkAllButChampion, checkNewArena } from './arenas/terms/new-arena';
export { validate } from './base/validation';
export { checkPolicy } from './arenas/terms/check-policy';
export { leakOf } from './arenas/case-sets/leaks';
export { SetReading } from './arenas/case-sets/set-reading';
export { checkReceiver } from './features/notifications/check-receiver';
export { newTokenSecret } from './base/access/token-secret';
export { termsOfToken } from './base/access/token-terms';
