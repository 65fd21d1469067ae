import { keyPrefixOf } from './names';

/** Commands are granted by name or type, since SCAN, KEYS and their like would list keys that the user cannot open. */
const COMMANDS = [
  '-@all',
  ...['string', 'hash', 'list', 'set', 'sortedset', 'stream', 'transaction'].map((type) => `+@${type}`),
  '-@dangerous',
  ...'del unlink exists type rename persist expire pexpire pttl eval evalsha'
    .split(' ')
    .map((name) => `+${name}`),
  ...'ping info select quit asking client|setname'.split(' ').map((name) => `+${name}`),
  ...'cluster|info cluster|slots'.split(' ').map((name) => `+${name}`),
];

/** For `ACL SETUSER`: all that a team's worker needs, and no key of another's. */
export const redisRuleOf = (team: string): string =>
  ['resetkeys', 'resetchannels', `~${keyPrefixOf(team)}:*`, ...COMMANDS].join(' ');
