import { createHash, hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { EvaluatorPin } from '@heldout/contracts';
import { describeFileError, UsageError } from '@heldout/platform';
import { type EvaluatorSpec, type Step, stepsOf } from '../evaluator';
import { isWithin, statOf } from '../paths';
import { filesOf } from './step-files';

interface Pinned {
  digest: string;
  /** Changes whenever the file may have. */
  stamp: string;
}

/** An evaluator's files as they were when it was opened. */
export class PinnedFiles {
  readonly pin: EvaluatorPin;

  private constructor(
    spec: EvaluatorSpec,
    private readonly byStep: Map<Step, string[]>,
    private readonly pinned: Map<string, Pinned>,
  ) {
    const { folder } = spec.project;
    // The same project has the same hash, wherever it lies.
    const listed = (step: Step) =>
      this.of(step)
        .map((path) => `${pinned.get(path)!.digest} ${isWithin(path, folder) ? relative(folder, path) : ''}`)
        .sort();
    const steps = stepsOf(spec).map((step) => [step.typed, step.network, listed(step)]);
    this.pin = {
      hash: hash(
        'sha256',
        JSON.stringify([steps, spec.run?.sees.toSorted() ?? null, ...(spec.pairwise ? ['pairwise'] : [])]),
      ),
      sandbox: spec.sandbox === 'none' ? 'none' : 'on',
      ...(spec.pairwise && { pairwise: true }),
    };
  }

  /** Undefined for an evaluator with no command. Throws a UsageError if a file is missing. */
  static async read(spec: EvaluatorSpec): Promise<PinnedFiles | undefined> {
    const byStep = new Map(stepsOf(spec).map((step) => [step, pinnedOf(step, spec)]));
    const pinned = new Map<string, Pinned>();
    for (const path of [...byStep.values()].flat())
      pinned.set(
        path,
        await pinnedAs(path).catch((error: unknown) => {
          throw new UsageError(`evaluators.${spec.name}: cannot read ${path}: ${describeFileError(error)}.`);
        }),
      );
    return byStep.size > 0 ? new PinnedFiles(spec, byStep, pinned) : undefined;
  }

  private of(step: Step): string[] {
    return this.byStep.get(step) ?? [];
  }

  /** A sandbox's copy is made after the hash, and would hold whatever was written in between. */
  assertUntouched(): void {
    const touched = [...this.pinned].find(([path, { stamp }]) => stampOf(path) !== stamp);
    if (touched) throw new UsageError(`${touched[0]} changed while the worker was starting. Start it again.`);
  }

  /** Differs after any of the files was written to, even if it was then put back. */
  stamp(): string {
    return [...this.pinned.keys()].map(stampOf).join();
  }

  /** A file that was only touched, as by a checkout, has not changed. */
  async firstChanged(): Promise<string | undefined> {
    for (const [path, before] of this.pinned) {
      if (stampOf(path) === before.stamp) continue;
      const now = await pinnedAs(path).catch(() => undefined);
      if (now?.digest !== before.digest) return path;
      this.pinned.set(path, now);
    }
    return undefined;
  }
}

/** With no sandbox, a file that a grader mentions may be one that it writes. */
function pinnedOf(step: Step, { project, sandbox }: EvaluatorSpec): string[] {
  const { code, quoted, members } = filesOf(step, project);
  return [...new Set([...code, ...members, ...(sandbox === 'none' ? [] : quoted)])];
}

function stampOf(path: string): string {
  const { ino, size, ctimeMs } = statOf(path) ?? {};
  return [ino, size, ctimeMs].join(':');
}

async function pinnedAs(path: string): Promise<Pinned> {
  const stamp = stampOf(path);
  const digest = createHash('sha256');
  await pipeline(createReadStream(path), digest);
  return { digest: digest.digest('hex'), stamp };
}
