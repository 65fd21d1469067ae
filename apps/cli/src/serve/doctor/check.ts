export interface Check {
  part: 'settings' | 'database' | 'key' | 'redis' | 'blobs' | 'gate' | 'workers' | 'versions' | 'notify';
  status: 'ok' | 'warn' | 'fail' | 'skip';
  message: string;
}

/** Builds the checks of one part. */
export function checksOf(part: Check['part']): Record<Check['status'], (message: string) => Check> {
  const as = (status: Check['status']) => (message: string) => ({ part, status, message });
  return { ok: as('ok'), warn: as('warn'), fail: as('fail'), skip: as('skip') };
}
