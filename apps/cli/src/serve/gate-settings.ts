import { domains } from '@heldout/domains';
import type { GateOptions } from '@heldout/gate';
import { showcase } from '@heldout/labs';
import { pemBlocks, SigningKey } from '@heldout/ledger';
import {
  type Log,
  messageOf,
  MetricsRegistry,
  readTextFile,
  setting,
  sizeSetting,
  UsageError,
  weakTokens,
} from '@heldout/platform';

export function gateSettings(
  log: Log,
): Pick<
  GateOptions,
  'domains' | 'threadFile' | 'limits' | 'jobLockMs' | 'metrics' | 'auditorToken' | 'shortRoutesArena'
> {
  for (const warning of weakTokens()) log.warn(warning);
  const auditorToken = setting('HELDOUT_AUDITOR_TOKEN');
  if (auditorToken && auditorToken === setting('HELDOUT_ADMIN_TOKEN'))
    throw new UsageError('HELDOUT_AUDITOR_TOKEN must differ from HELDOUT_ADMIN_TOKEN.');
  return {
    domains,
    threadFile: new URL('gate-thread.js', import.meta.url).href,
    auditorToken,
    shortRoutesArena: showcase.arena,
    metrics: new MetricsRegistry(setting('HELDOUT_METRICS_TOKEN')),
    jobLockMs: setting('HELDOUT_JOB_LOCK_MS'),
    limits: {
      requestsPerMinute: setting('HELDOUT_REQUESTS_PER_MINUTE'),
      maxBacklog: setting('HELDOUT_MAX_BACKLOG'),
      shardRetries: setting('HELDOUT_SHARD_RETRIES'),
      sweepRetentionMs: setting('HELDOUT_SWEEP_RETENTION_DAYS') * 86_400_000,
      strategyBlobBytes: sizeSetting('HELDOUT_STRATEGY_GB'),
      tokenBlobBytes: sizeSetting('HELDOUT_TOKEN_GB'),
      unusedBlobMs: setting('HELDOUT_UNUSED_BLOB_HOURS') * 3_600_000,
    },
  };
}

export function readSigningKeys(file: string): SigningKey[] {
  const blocks = pemBlocks(readTextFile(file, 'HELDOUT_SIGNING_KEY_FILE'));
  try {
    return blocks.map((pem) => new SigningKey(pem));
  } catch (error) {
    throw new UsageError(`HELDOUT_SIGNING_KEY_FILE: cannot use ${file}: ${messageOf(error)}.`);
  }
}

/** Reads the file once now, so that a bad one stops start-up before anything else begins. */
export function signingKeyReader(file: string): () => SigningKey[] {
  readSigningKeys(file);
  return () => readSigningKeys(file);
}
