import { describeLoad, describeSize } from '@heldout/cli-kit';
import { uploadCaseFile } from '@heldout/cli-kit/case-file';
import { GateProblem, type HeldoutClient } from '@heldout/client';
import { type Arena, casesIn, type JsonObject, type PolicyPatch, withoutCaps } from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';
import { UsageError } from '@heldout/platform';
import type { DeclaredArena } from './declared-arenas';
import { withChampionFiles } from './declared-champion';
import { checkSetChanges, mayNeedForce, type SetChange, setChanges } from './set-changes';

export interface Applied {
  arena: string;
  changes: string[];
  notes: string[];
}

export interface ApplyOptions {
  dryRun?: boolean;
  /** Lets a file replace a far larger set, or drop cases that were added to it. */
  force?: boolean;
}

/** Brings one arena into line with its declaration. It never touches the champion, and can be repeated. */
export async function applyArena(
  client: HeldoutClient,
  declared: DeclaredArena,
  { dryRun = false, force }: ApplyOptions = {},
): Promise<Applied> {
  const { name, domain, config, description, policy = {} } = declared.arena;
  const applied: Applied = { arena: name, changes: [], notes: [...declared.notes] };
  const change = async (what: string, make: () => Promise<unknown>) => {
    if (!dryRun) await make();
    applied.changes.push(what);
  };

  const before = await client.arena(name).catch((error: unknown) => {
    if (error instanceof GateProblem && error.problem.status === 404) return undefined;
    throw error;
  });
  if (before && before.domain !== domain)
    throw new UsageError(
      `The arena "${name}" is in the domain ${before.domain}, which cannot change. Choose another name.`,
    );
  const stored = before ? await client.caseSets(name) : [];
  const sets = setChanges(declared, before, stored);
  const loads = sets.filter(({ action }) => action === 'load');
  checkSetChanges(name, sets, stored, config['groupField'] !== before?.config['groupField']);
  if (!before)
    await change('created', async () =>
      client.createArena(await withChampionFiles(client, declared.arena, declared.championDir)),
    );

  const changePolicy = async (arena: Arena) => {
    const wanted = withinSet(policy, arena);
    const fields = differing(wanted, arena.policy, Object.keys(wanted));
    if (fields.length > 0)
      await change(`policy: ${fields.join(', ')}`, () => client.changePolicy(name, wanted));
  };
  if (before) {
    // A policy may have to let go of an old metric or slice first, or may name a new one, so it is tried before and after.
    await changePolicy(before).catch(unlessInvalid);
    const fields = differing(
      config,
      before.config,
      Object.keys({ ...withoutCaps(before.config), ...config }),
    );
    if (fields.length > 0)
      await change(describeConfigChange(fields), () =>
        client.changeArena(name, { config, awaitsCases: loads.length > 0 }),
      );
    if (description !== undefined && description !== before.description)
      await change('description', () => client.changeArena(name, { description }));
  }

  const upload = (set: SetChange) =>
    uploadCaseFile(client, name, set.name, set.file, { force, declared: true });
  await eachInTurn(loads, (set) =>
    change(`${set.name}: ${describeSize(set.survey)}`, async () => {
      const [, ...notes] = describeLoad(await upload(set));
      applied.notes.push(...notes.map((note) => `${set.name}: ${note}`));
    }),
  );
  for (const set of sets) {
    if (set.action === 'record' && !dryRun && !before?.archivedAt) await upload(set);
    if (dryRun && set.action === 'load' && !force && mayNeedForce(set, stored, before))
      applied.notes.push(
        `${set.name}: this is refused without --force if the file lacks rows that were added, or has under half the cases in use`,
      );
    if (set.action === 'overtaken')
      applied.notes.push(
        `${set.name}: the file is as it was, so the cases loaded or added since stay in use`,
      );
  }
  if (!dryRun) await changePolicy(await client.arena(name));
  return applied;
}

/** A set may be refused for cases that another has yet to give up, so it is tried again after the rest. */
async function eachInTurn(sets: SetChange[], load: (set: SetChange) => Promise<void>): Promise<void> {
  const refused: SetChange[] = [];
  for (const set of sets)
    await load(set).catch((error: unknown) => {
      unlessInvalid(error);
      refused.push(set);
    });
  for (const set of refused) await load(set);
}

/** The set in use may have fewer cases than the file's, or than its rows. */
function withinSet(policy: PolicyPatch, { caseSets: { cases } }: Arena): PolicyPatch {
  return cases && policy.maxCases
    ? { ...policy, maxCases: Math.min(policy.maxCases, casesIn(cases)) }
    : policy;
}

const differing = (wanted: JsonObject, present: JsonObject, fields: string[]) =>
  fields.filter((field) => !sameJson(wanted[field] ?? null, present[field] ?? null));

function unlessInvalid(error: unknown): void {
  if (!(error instanceof GateProblem && error.problem.status === 422)) throw error;
}

export function describeConfigChange(fields: string[]): string {
  const named = fields.map((field) =>
    field === 'evaluatorPin' ? "evaluatorPin (the evaluator's commands, files or sandbox)" : field,
  );
  return `config: ${named.join(', ')}; running trials begin anew`;
}

export function describeApplied(arenas: Applied[], dryRun = false): string {
  const lines = arenas.flatMap(({ arena, changes, notes }) => [
    `${arena}: ${changes.length === 0 ? 'up to date' : dryRun ? 'would change' : 'applied'}`,
    ...[...changes, ...notes].map((line) => `  ${line}`),
  ]);
  return lines.join('\n') || 'The file declares no arena.';
}
