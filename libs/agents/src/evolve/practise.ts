import type { HeldoutClient } from '@heldout/client';
import type { Arena, StrategyPatch } from '@heldout/contracts';
import { partOf } from './vary';

const CASES = 20;
const FAILURES_TOLD = 3;
const LOG_TOLD = 1000;

/** Whether the arena's files are code, and it has cases to try a draft on. */
export function takesCode({ strategySchema, caseSets }: Arena): boolean {
  const files = Object.values(partOf(strategySchema, 'files').properties ?? {});
  const canPractise = !caseSets.cases || !!caseSets.practiceCases;
  return (
    canPractise &&
    files.some((file) => typeof file === 'object' && file.contentMediaType === 'text/javascript')
  );
}

/** What went wrong on a few practice cases, or undefined if nothing did. A trial would spend alpha to say less. */
export async function practiceFailures(
  client: HeldoutClient,
  arena: string,
  { params, files, blobs }: StrategyPatch,
): Promise<string | undefined> {
  const started = await client.startSweep(arena, {
    strategies: [{ params, files, blobs }],
    cases: CASES,
    traces: true,
  });
  const { id, status, cause, results } = await client.waitForSweep(started.id);
  if (status !== 'done') throw new Error(`Sweep ${id} is ${status}. ${cause ?? ''}`);
  if (results[0]!.failures === 0) return undefined;

  const sides = (await client.sweepCases(id, { limit: CASES })).items.flatMap(({ sides }) =>
    Object.values(sides),
  );
  const logs = new Map(
    sides.flatMap(({ failure, trace }) =>
      failure ? [[failure, (trace as { log?: string } | undefined)?.log ?? '']] : [],
    ),
  );
  const told = [...logs]
    .slice(0, FAILURES_TOLD)
    .map(([failure, log]) => failure + (log && `\nIts log ended:\n${log.slice(-LOG_TOLD)}`));
  return [`It failed on ${results[0]!.failures} of ${CASES} practice cases.`, ...told].join('\n');
}
