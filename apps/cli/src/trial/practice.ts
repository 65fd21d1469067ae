import { join } from 'node:path';
import {
  type ChangeFlags,
  type ClientFlags,
  connect,
  describeCase,
  loadParent,
  overParent,
  PARENT_FLAG,
  printError,
  printResult,
  readChanges,
  runThrough,
  saveArtifacts,
  sendAhead,
  wholeNumber,
  withChangeFlags,
  withClientFlags,
  withCodeNamed,
} from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { type Arena, LIMITS, type SweepCase } from '@heldout/contracts';
import { counted, decimal, figure } from '@heldout/wording';
import type { Command } from 'commander';

const DEFAULT_CASES = { ofASet: 100, fresh: 5 };

export function addPractice(program: Command): void {
  withClientFlags(withChangeFlags(program.command('practice <arena>').alias('practise')))
    .description('run a strategy on practice cases, and show each one with its scores and its log')
    .option(
      '--cases <n>',
      'default: up to 100 of a set, 5 fresh ones, or 1 if all are alike',
      wholeNumber(1, LIMITS.tracedSweepEvaluations),
    )
    .option('--seed <seed>', 'the same seed gives the same cases')
    .option(...PARENT_FLAG)
    .option(
      '--artifacts <dir>',
      'save what the evaluator made, in a folder for each case if there are several',
    )
    .action(practise);
}

async function practise(
  arena: string,
  flags: ClientFlags & ChangeFlags & { cases?: number; seed?: string; parent?: string; artifacts?: string },
): Promise<void> {
  const changes = await readChanges(flags);
  const client = connect(flags);
  const described = await client.arena(arena);
  const parent = await loadParent(client, described, flags.parent);
  const strategies = [overParent(described, parent, await withCodeNamed(client, arena, changes.patch))];
  await sendAhead(client, arena, changes, flags);
  const cases = flags.cases ?? defaultCases(described);
  const { sweep, scored } = await runThrough(client, arena, {
    strategies,
    cases,
    seed: flags.seed,
    traces: true,
  });
  const { means, failures } = sweep.results[0]!;
  const format = described.policy.rule === 'frontier' ? figure : decimal;
  const summary = Object.entries(means).map(([metric, mean]) => `${metric} ${format(mean)}`);
  const infeasible = scored.filter(({ sides }) => Object.values(sides)[0]!.status === 'infeasible').length;
  const faults = Object.entries({ failed: failures - infeasible, infeasible }).map(([fault, cases]) =>
    cases > 0 ? `; ${cases} ${fault}` : '',
  );
  printResult(flags, { ...sweep, cases: scored }, () =>
    [
      ...scored.map(describeCase),
      '',
      `Over ${counted(scored.length, 'practice case')}: ${summary.join(', ')}${faults.join('')}.`,
    ].join('\n'),
  );
  if (flags.artifacts !== undefined) await keepArtifacts(client, scored, flags.artifacts);
}

function defaultCases({ deterministic, caseSets }: Arena): number {
  if (deterministic) return 1;
  return caseSets.practiceCases ? DEFAULT_CASES.ofASet : DEFAULT_CASES.fresh;
}

async function keepArtifacts(client: HeldoutClient, scored: SweepCase[], dir: string): Promise<void> {
  let saved = 0;
  for (const { case: index, sides } of scored) {
    const folder = scored.length > 1 ? join(dir, `case-${index + 1}`) : dir;
    saved += (await saveArtifacts(client, Object.values(sides)[0]!.artifacts ?? [], folder)).length;
  }
  printError(saved > 0 ? `Saved ${counted(saved, 'artifact')} in ${dir}.` : 'It made no artifacts.');
}
