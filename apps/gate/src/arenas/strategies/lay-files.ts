import {
  type BlobFile,
  fileNameProblem,
  GateError,
  isInsideGit,
  LIMITS,
  type Strategy,
  type StrategyPatch,
  topNamesOf,
} from '@heldout/contracts';

type Files = Omit<Strategy, 'params'>;

/** Texts and blobs share one folder, so a name that the patch has in either part is gone from both of the parent's. */
export function layFiles(parent: Files, patch: StrategyPatch): Required<Files> {
  const isNamed = (name: string) =>
    Object.hasOwn(patch.files ?? {}, name) || Object.hasOwn(patch.blobs ?? {}, name);
  const laid = <Value>(
    inherited: Record<string, Value> = {},
    changes?: Record<string, Value | null> | null,
  ) => [
    ...(patch.replaceFiles ? [] : Object.entries(inherited).filter(([name]) => !isNamed(name))),
    ...Object.entries(changes ?? {}).filter((change): change is [string, Value] => change[1] !== null),
  ];
  return {
    files: Object.fromEntries(laid(parent.files, patch.files)),
    blobs: Object.fromEntries(laid(parent.blobs, patch.blobs).map(([name, blob]) => [name, inOneForm(blob)])),
  };
}

/** `executable: false` would give the same file another id. */
const inOneForm = ({ hash, bytes, executable }: BlobFile): BlobFile => ({
  hash,
  bytes,
  ...(executable && { executable }),
});

/** Only what is sent now is checked, so a strategy that was stored with such a name can still be built on. */
export function checkSentNames(patch: StrategyPatch, at: string[]): void {
  for (const part of ['files', 'blobs'] as const)
    for (const [name, content] of Object.entries<unknown>(patch[part] ?? {}))
      if (content !== null && isInsideGit(name))
        throw badName([...at, part, name], 'must not lie in a .git folder');
}

export function checkBlobNames({ files, blobs = {} }: Files, at: string[]): void {
  const names = Object.keys(blobs);
  if (names.length === 0) return;
  const tooMany = (detail: string, hint: string) =>
    new GateError('LIMIT_EXCEEDED', detail, { field: [...at, 'blobs'].join('.'), hint });
  if (names.length > LIMITS.strategyBlobs)
    throw tooMany(`A strategy may have ${LIMITS.strategyBlobs} blobs.`, 'Pack some into an archive.');
  const fault = fileNameProblem([...Object.keys(files), ...names]);
  if (fault)
    throw badName([...at, Object.hasOwn(blobs, fault.name) ? 'blobs' : 'files', fault.name], fault.problem);
  if (topNamesOf(names).length > LIMITS.strategyMounts)
    throw tooMany(
      `The top folder of a strategy may have ${LIMITS.strategyMounts} entries that are blobs or hold one.`,
      'Move them into a folder.',
    );
}

function badName(path: string[], problem: string): GateError {
  const field = path.join('.');
  return new GateError('INVALID_FIELD', `${field}: ${problem}.`, {
    field,
    hint: 'Rename it, or leave it out.',
  });
}

export function takesNoBlobs(name: string, because: string, hint: string): GateError {
  return new GateError(
    'INVALID_FIELD',
    `"${name}" is a blob, and this arena takes only small text files: ${because}.`,
    {
      field: `blobs.${name}`,
      hint,
    },
  );
}

export const notInSchema = (name: string): GateError =>
  takesNoBlobs(
    name,
    'its strategySchema has no "blobs"',
    'Where an operator\'s strategySchema describes "files", "blobs: {}" beside that allows them.',
  );
