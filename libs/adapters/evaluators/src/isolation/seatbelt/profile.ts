import { isWithinAny, lineageOf } from '../../paths';
import type { Sight } from '../../sight/sight';

const DEVICES = ['null', 'zero', 'random', 'urandom', 'stdin', 'stdout', 'stderr', 'dtracehelper'];
/** For looking up users, and for time zones. */
const SERVICES = ['com.apple.system.opendirectoryd.libinfo', 'com.apple.system.notification_center'];
/** For looking up hosts, and for checking their certificates. */
const NETWORK_SERVICES = [
  'com.apple.dnssd.service',
  'com.apple.trustd.agent',
  'com.apple.SystemConfiguration.configd',
  'com.apple.SystemConfiguration.DNSConfiguration',
];

const each = (filter: string, values: string[]) =>
  values.map((value) => `(${filter} "${value.replace(/["\\]/g, '\\$&')}")`).join(' ');

/** In the language of macOS's sandbox, where the last rule that matches holds. */
export function profileOf(
  { shown, hidden }: Sight,
  settings: string[],
  scratch: string,
  network: boolean,
  tree?: string,
): string {
  const { live, sifted, copied, writable } = shown;
  const readable = [...live, ...sifted, ...settings];
  const links = copied.filter((path) => !isWithinAny(path, sifted));
  const onTheWay = [...new Set([...readable, ...links, ...writable, scratch].flatMap(lineageOf))];
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec ipc-posix-sem)',
    '(allow signal process-info* (target same-sandbox))',
    '(allow sysctl-read)',
    // These give other processes' arguments and environments.
    '(deny sysctl-read (sysctl-name-prefix "kern.proc"))',
    `(allow mach-lookup ${each('global-name', [...SERVICES, ...(network ? NETWORK_SERVICES : [])])})`,
    `(allow file-read-metadata ${each('literal', onTheWay)})`,
    `(allow file-read* (literal "/") ${each('subpath', readable)})`,
    `(allow file-read* file-write* ${each(
      'literal',
      DEVICES.map((name) => `/dev/${name}`),
    )} ${each('subpath', ['/dev/fd', ...writable, scratch])})`,
    ...(hidden.length > 0 ? [`(deny file-read* file-write* ${each('subpath', hidden)})`] : []),
    // After that rule, since the worker's cache is among what is hidden.
    ...(tree === undefined
      ? []
      : [
          `(allow file-read-metadata ${each('literal', lineageOf(tree))})`,
          `(allow file-read* ${each('subpath', [tree])})`,
        ]),
    '(deny file-link)',
    '(deny file-write-create (vnode-type SYMLINK))',
    `(allow network* ${each('subpath', [scratch])})`,
    ...(network
      ? [
          '(allow system-socket)',
          '(allow network* (local ip) (remote ip) (literal "/private/var/run/mDNSResponder"))',
        ]
      : []),
  ].join('\n');
}
