import { startAuditor } from '@heldout/auditor';
import { type ClientFlags, connect, EXIT } from '@heldout/cli-kit';
import { serversModels } from '@heldout/cli-kit/models';
import { GateProblem } from '@heldout/client';
import { domains } from '@heldout/domains';
import { Gemini } from '@heldout/gemini';
import { createLog, MetricsRegistry, requiredSetting, setting, UsageError } from '@heldout/platform';
import { withReplay } from '../inspect/ledger/replay';
import { trustedKeys } from '../inspect/ledger/trusted-keys';
import { closeOnSignal, listening } from './lifetime';

export interface AuditorFlags extends ClientFlags {
  host: string;
  port?: number;
  key?: string;
  models?: string[];
}

export async function runAuditor(flags: AuditorFlags): Promise<void> {
  // Only a process that `serve` started has this channel. It closes however that one dies, perhaps before this line.
  if (process.send && !process.connected) process.exit(EXIT.ok);
  process.once('disconnect', () => process.exit(EXIT.ok));
  const log = createLog('info');
  const token =
    flags.token ??
    requiredSetting('HELDOUT_TOKEN', 'An admin makes one with "heldout tokens create NAME --role auditor".');
  const client = connect({ url: flags.url, token }, { patienceMs: 0 });
  const options = {
    client,
    domains,
    log,
    metrics: new MetricsRegistry(setting('HELDOUT_METRICS_TOKEN')),
    trustedKeys: flags.key === undefined ? undefined : trustedKeys(flags.key),
    listen: flags.port === undefined ? undefined : { host: flags.host, port: flags.port },
  };
  const live = serversModels('HELDOUT_AUDITOR_MODELS', log, flags.models);
  const gemini = live && new Gemini({ ...live, onCall: (call) => log.info(call, 'model called') });

  // A gate that is down may come back, but a token that it refuses will not mend itself.
  const me = await client.me().catch((error: unknown) => {
    if (error instanceof GateProblem && error.problem.status === 401) throw error;
  });
  if (me && me.role !== 'auditor')
    throw new UsageError(`The auditor takes a token with the role auditor, and this one's is ${me.role}.`);

  // Dissents cannot be taken back, so a mistaken key should stop it before the first.
  const gatesKeys = me && options.trustedKeys && (await client.keys());
  if (
    gatesKeys &&
    !options.trustedKeys?.some((trusted) => gatesKeys.some(({ keyId }) => keyId === trusted.keyId))
  )
    throw new UsageError(
      `--key: it is none of this gate's keys. Either it is the wrong file, or this is not the gate that you trust.`,
    );

  const auditor = await listening(
    startAuditor({ ...options, gemini, withRerun: (use) => withReplay(use, 1) }),
    flags,
  );
  closeOnSignal(auditor, log);
  log.info(
    { models: live?.models ?? [] },
    auditor.url ? `auditor ready, listening on ${auditor.url}` : 'auditor ready',
  );
}
