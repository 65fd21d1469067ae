import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { BlobStore } from '@heldout/blobs';
import {
  type ConfigFile,
  type Evaluator,
  type EvaluatorSpec,
  FileCache,
  openEvaluator,
  TRANSPORTS,
} from '@heldout/evaluators';
import { setting, sizeSetting, UsageError } from '@heldout/platform';

/** All of a worker's evaluators share it. */
export function openCache(store: BlobStore, defaultFolder = tmpdir()): FileCache {
  const parent = resolve(setting('HELDOUT_CACHE_DIR') ?? defaultFolder);
  return new FileCache({ store, parent, mostBytes: sizeSetting('HELDOUT_CACHE_GB') });
}

/** Opening one reads its secrets, so a worker needs only those of the evaluators that it takes. */
export async function openEvaluators(
  file: ConfigFile | undefined,
  { only, data, cache }: { only?: string; data?: string; cache?: FileCache },
): Promise<Evaluator[]> {
  if (only !== undefined && !file)
    throw new UsageError('--evaluator needs --config, the file that declares it.');
  const declared = file?.evaluators ?? [];
  const taken = declared.filter(({ name }) => only === undefined || name === only);
  if (only !== undefined && taken.length === 0)
    throw new UsageError(
      `--evaluator: there is no "${only}". The file declares: ${declared.map(({ name }) => name).join(', ') || 'none'}.`,
    );
  const secrets = ['.env', data, setting('HELDOUT_SIGNING_KEY_FILE'), cache?.folder].flatMap((path) =>
    path ? resolve(path) : [],
  );
  const opened: Evaluator[] = [];
  for (const spec of taken) opened.push(await openEvaluator(hiding(secrets, spec), TRANSPORTS, cache));
  return opened;
}

function hiding(secrets: string[], spec: EvaluatorSpec): EvaluatorSpec {
  return { ...spec, project: { ...spec.project, secrets: [...spec.project.secrets, ...secrets] } };
}
