import { EvaluatorVersion, lenientNumber, LIMITS } from '@heldout/contracts';
import { z } from 'zod';
import type { EvaluatorSpec } from '../evaluator';
import type { Transport } from '../transport';
import { anchorPaths, stepOf } from './anchor-step';
import { Command, Env, Paths, Switch, wholeNumber } from './fields';

const ONE_DAY_MS = 86_400_000;
const POSITIVE = 'must be a number above 0';

const Run = z.strictObject(
  {
    command: Command,
    sees: z
      .array(z.string('must name a field'), "must list the case's fields that it gets, such as [question]")
      .optional(),
    network: Switch.default(false),
    env: Env,
    pin: Paths,
    read: Paths,
  },
  'must be a map, such as { command: [python3, run.py], sees: [question] }',
);

const SandboxSettings = z.strictObject(
  {
    memoryMb: wholeNumber(4_194_304, 16).default(4096),
    processes: wholeNumber(1_000_000, 16).default(1024),
    diskMb: wholeNumber(4_194_304).default(1024),
    hide: Paths,
  },
  'must be none, or a map with any of memoryMb, processes, diskMb and hide',
);

/** Not a union, whose error would not say which field is wrong. */
const Sandbox = z.preprocess(
  (given) => (given === 'none' ? null : (given ?? {})),
  SandboxSettings.nullable(),
);

const COMMON_FIELDS = {
  run: Run.optional(),
  version: z.string('must be text, such as "1"').pipe(EvaluatorVersion).default('1'),
  timeoutMs: wholeNumber(ONE_DAY_MS).default(60_000),
  concurrency: wholeNumber(10_000).default(4),
  ratePerMinute: lenientNumber(z.number(POSITIVE).positive(POSITIVE)).optional(),
  batch: wholeNumber(LIMITS.batch).optional(),
  repeatable: Switch.optional(),
  pairwise: Switch.optional(),
  sandbox: Sandbox.prefault({}),
};

export type DeclaredEvaluator = z.infer<z.ZodObject<typeof COMMON_FIELDS>> & Record<string, unknown>;

export function declaredEvaluator(transports: readonly Transport[]): z.ZodType<DeclaredEvaluator> {
  const choices = transports.map(({ key }) => `a ${key}`).join(' or ');
  const own = transports.flatMap(({ fields }) => Object.entries(fields));
  return z
    .strictObject({ ...Object.fromEntries(own), ...COMMON_FIELDS }, `must be a map with ${choices}`)
    .superRefine((declared: DeclaredEvaluator, context) => {
      const refuse = (message: string, ...path: string[]) =>
        context.addIssue({ code: 'custom', message, path });
      const [chosen, ...rivals] = transports.filter(({ key }) => declared[key]);
      if (!chosen || rivals.length > 0) return refuse(`must have either ${choices}`);
      if (declared.batch && declared['reuse'])
        refuse('cannot go with reuse. Each saves starting a process for every case, so choose one', 'batch');
      if (declared.pairwise && !declared.run)
        refuse('needs a run step, which makes the two outputs that are judged', 'pairwise');
      if (declared.pairwise && declared.repeatable)
        refuse('cannot go with pairwise, where the champion has no scores of its own to keep', 'repeatable');
      for (const { key, fields } of transports)
        for (const field of Object.keys(fields).filter((name) => declared[name] && !(name in chosen.fields)))
          refuse(`is for a ${key}. A ${chosen.key} takes ${Object.keys(chosen.fields).join(', ')}`, field);
    });
}

export const keysOfEvaluator = (transports: readonly Transport[]): string[] =>
  [COMMON_FIELDS, Run.shape, SandboxSettings.shape, ...transports.map(({ fields }) => fields)].flatMap(
    Object.keys,
  );

/** All of a spec but its project, which depends on every evaluator in the file, and the files that hold its secrets. */
export function readEvaluator(
  name: string,
  declared: DeclaredEvaluator,
  folder: string,
  transports: readonly Transport[],
): { spec: Omit<EvaluatorSpec, 'project'>; secretFiles: string[] } {
  const { version, timeoutMs, concurrency, ratePerMinute, batch, repeatable, pairwise, sandbox } = declared;
  const field = `evaluators.${name}`;
  const transport = transports.find(({ key }) => declared[key])!;
  const { settings, grade, values } = transport.read(declared, field, folder);
  const run = declared.run && {
    ...stepOf(`${field}.run`, declared.run, folder),
    network: declared.run.network,
    sees: declared.run.sees ?? [],
  };
  return {
    spec: {
      name,
      version,
      timeoutMs,
      concurrency,
      ratePerMinute,
      batch,
      repeatable,
      pairwise,
      sandbox: sandbox ? { ...sandbox, hide: anchorPaths(sandbox.hide, folder) } : 'none',
      run,
      transport: transport.key,
      settings,
      grade,
    },
    secretFiles: [values, run?.env ?? {}]
      .flatMap((sources) => Object.values(sources))
      .flatMap((source) => (typeof source !== 'string' && 'file' in source ? source.file : [])),
  };
}
