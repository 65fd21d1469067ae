import { basename } from 'node:path';
import type { Survey } from '@heldout/case-sets';
import { type CaseFile, checkCaseFile } from '@heldout/cli-kit/case-file';
import {
  CaseRole,
  GateError,
  type JsonObject,
  mayBeCorpusMetric,
  type Metric,
  NewArena,
  WHY_NO_CORPUS_METRIC,
} from '@heldout/contracts';
import { domains } from '@heldout/domains';
import type { ConfigFile, EvaluatorSpec } from '@heldout/evaluators';
import { checkAllButChampion, checkNewArena, checkPolicy, SetReading, validate } from '@heldout/gate/checks';
import { UsageError } from '@heldout/platform';
import { withoutChampionDir } from './declared-champion';
import { declaredFile } from './declared-file';
import type { Pins } from './pins';

export interface DeclaredSet {
  role: CaseRole;
  name: string;
  file: CaseFile;
  reading: SetReading;
  survey: Survey;
}

export interface DeclaredArena {
  /** As the API takes it, with its config's defaults filled in. */
  arena: NewArena & { config: JsonObject };
  /** The folder that holds its first champion's files, if they are not in `arena`. */
  championDir?: string;
  sets: DeclaredSet[];
  notes: string[];
}

/** Everything that can be checked without a gate is, so a mistake in the file changes nothing. */
export async function declaredArenas(file: ConfigFile, pins: Pins): Promise<DeclaredArena[]> {
  const arenas: DeclaredArena[] = [];
  for (const { line, declared } of file.arenas) {
    const fault = (problem: string) => new UsageError(`${file.path}, the arena at line ${line}: ${problem}`);
    try {
      const { arena: forApi, championDir } = withoutChampionDir(declared, file.folder);
      const given = validate(NewArena, forApi);
      if (arenas.some(({ arena }) => arena.name === given.name))
        throw fault(`"${given.name}" is declared twice.`);
      const paths = CaseRole.options.flatMap((role) => {
        const caseFile = declaredFile(given.config ?? {}, role, file.folder);
        return caseFile ? { role, name: basename(caseFile.path), file: caseFile } : [];
      });
      const names = Object.fromEntries(paths.map(({ role, name }) => [role, name]));
      const check = championDir === undefined ? checkNewArena : checkAllButChampion;
      const { domain, config, policy } = check(
        { ...given, config: { ...given.config, ...names, ...versionOf(given, file, pins, fault) } },
        domains,
      );

      const spec = file.evaluators.find(({ name }) => name === config['evaluator']);
      const run = spec?.run;
      if (run?.sees.length === 0 && paths.length > 0)
        throw fault(
          `${run.field}.sees must list the fields of a case that a strategy is given, such as [question].`,
        );
      const sets: DeclaredSet[] = [];
      for (const set of paths) {
        const reading = new SetReading(domain, config);
        const unmet = new Set(run?.sees);
        await checkCaseFile(set.file, (read) => {
          reading.add(read);
          for (const field of unmet) if (Object.hasOwn(read.value, field)) unmet.delete(field);
        });
        for (const field of unmet)
          throw fault(`${run!.field}.sees: no case in ${set.name} has a field "${field}".`);
        const survey = reading.finish();
        sets.push({ ...set, reading, survey });
        if (set.role !== 'cases') continue;
        const field = given.config?.['sliceField'];
        if (typeof field === 'string' && Object.keys(survey.slices).length === 0)
          throw fault(`config.sliceField: no case in ${set.name} has a field "${field}".`);
        const maxCases = given.policy?.maxCases ?? 1;
        checkPolicy(
          { ...policy, maxCases },
          domains,
          { domain, config, caseSets: { cases: { ...survey, name: set.name } } },
          'policy.',
        );
      }
      const notes = [...(run ? [] : notesOnCode(given, spec)), ...notesOnMetrics(domain.metrics(config))];
      arenas.push({ arena: { ...given, config }, championDir, sets, notes });
    } catch (error) {
      throw error instanceof GateError ? fault(withHint(error)) : error;
    }
  }
  return arenas;
}

function notesOnMetrics(metrics: Metric[]): string[] {
  return metrics
    .filter(({ name }) => mayBeCorpusMetric(name))
    .map(({ name }) => `a trial tests the mean of each case's own "${name}". ${WHY_NO_CORPUS_METRIC}`);
}

/** Whether a grader executes a file or only reads it cannot be told from here. */
function notesOnCode({ champion }: NewArena, spec: EvaluatorSpec | undefined): string[] {
  const code = Object.keys(champion?.files ?? {}).find((name) => /\.(py|[cm]?[jt]s|sh|rb)$/.test(name));
  return spec && code
    ? [
        `if evaluators.${spec.name} executes ${code}, that code can read its answer and print its own score. Run it in a "run" step: see docs/guides/isolation.md`,
      ]
    : [];
}

export const withHint = ({ message, context }: GateError): string =>
  `${message} ${context.hint ?? ''}`.trim();

function versionOf(
  { config }: NewArena,
  { evaluators }: ConfigFile,
  pins: Pins,
  fault: (problem: string) => Error,
): JsonObject {
  const name = config?.['evaluator'];
  if (typeof name !== 'string') return {};
  const spec = evaluators.find((evaluator) => evaluator.name === name);
  if (!spec)
    throw fault(
      `there is no evaluator "${name}". The file declares: ${evaluators.map((each) => each.name).join(', ') || 'none'}.`,
    );
  for (const field of ['batch', 'repeatable', 'pairwise'].filter((each) => config?.[each] !== undefined))
    throw fault(`give ${field} under evaluators.${name}, not here.`);
  if (config?.['evaluatorVersion'] !== undefined)
    throw fault(`give the version under evaluators.${name}, not here.`);
  if (config?.['evaluatorPin'] !== undefined)
    throw fault(`leave out evaluatorPin, which is computed from the files of evaluators.${name}.`);
  return { evaluatorVersion: spec.version, evaluatorPin: pins.get(name) ?? null };
}
