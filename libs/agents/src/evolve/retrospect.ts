import { randomUUID } from 'node:crypto';
import { allItems, type HeldoutClient } from '@heldout/client';
import type { Arena, Metric, Receipt } from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import { UsageError } from '@heldout/platform';
import { screen } from './screen';

/** As many as the `fixed` rule looks at. */
const NAIVE_CASES = 24;

interface Held {
  /** The trial after which it was held. The first champion's is 0. */
  trial: number;
  strategy: string;
}

export interface Scored extends Held {
  /** On fresh cases. */
  score: number;
  /** Over the one before it, on the same cases. */
  gain: { mean: number; standardError: number | null } | null;
}

export interface Retrospect {
  metric: string;
  trials: number;
  cases: number;
  naiveCases: number;
  champions: Scored[];
  /** Those that "keep if higher" would have kept of the same challengers, each with the score that it went by. */
  kept: (Scored & { believed: number })[];
}

export function assertRetrospective({ hasEvaluator, policy }: Arena): void {
  if (hasEvaluator || policy.rule === 'frontier' || policy.feedback === 'verdict')
    throw new UsageError(
      '--report needs an arena with one champion, generated cases and scores that are not hidden.',
    );
}

/** Goes over all of an arena's trials, and scores what each way of choosing held on cases that neither has met. */
export async function retrospect(client: HeldoutClient, name: string, cases: number): Promise<Retrospect> {
  const { champion: present, metrics } = await client.arena(name);
  const metric = metrics[0]!;
  const receipts = (await allItems((cursor) => client.receipts({ arena: name, cursor })))
    .filter(({ body, details }) => body.purpose === 'promotion' && details)
    .reverse();
  const first = receipts[0]?.body.sides['champion'] ?? present.id;
  const champions = [
    { trial: 0, strategy: first },
    ...receipts.flatMap(({ body }, index) =>
      body.verdict === 'promoted' ? { trial: index + 1, strategy: body.sides['challenger']! } : [],
    ),
  ];
  const kept = await keptIfHigher(client, receipts, metric);

  const seed = randomUUID();
  const patchOf = async ({ strategy }: Held) => patchBetween(present, await client.strategy(strategy));
  const scored = async <Each extends Held>(line: Each[], { inPairs }: { inPairs: boolean }) => {
    const all: (Each & Scored)[] = [];
    for (const [index, each] of line.entries()) {
      const pair = inPairs && index > 0 ? [line[index - 1]!, each] : [each];
      const results = await screen(client, name, {
        strategies: await Promise.all(pair.map(patchOf)),
        cases,
        seed,
      });
      const { means, gainOverFirst } = results.at(-1)!;
      all.push({ ...each, score: means[metric.name]!, gain: pair.length > 1 ? gainOverFirst : null });
    }
    return all;
  };
  return {
    metric: metric.name,
    trials: receipts.length,
    cases,
    naiveCases: NAIVE_CASES,
    champions: await scored(champions, { inPairs: true }),
    kept: await scored(kept, { inPairs: false }),
  };
}

/** It scores each strategy once, and keeps whichever has the best score so far. */
async function keptIfHigher(client: HeldoutClient, receipts: Receipt[], { name, direction }: Metric) {
  const kept: (Held & { believed: number })[] = [];
  for (const [index, { id, body }] of receipts.entries()) {
    const evidence = (await client.evidence(id)).slice(0, NAIVE_CASES);
    const offer = (side: string, trial: number) => {
      const believed =
        evidence.reduce((sum, { sides }) => sum + sides[side]!.metrics[name]!, 0) / evidence.length;
      const best = kept.at(-1)?.believed;
      if (best === undefined || (direction === 'max' ? believed > best : believed < best))
        kept.push({ trial, strategy: body.sides[side]!, believed });
    };
    if (index === 0) offer('champion', 0);
    offer('challenger', index + 1);
  }
  return kept;
}
