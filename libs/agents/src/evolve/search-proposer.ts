import type { HeldoutClient } from '@heldout/client';
import type { JsonObject, SweepResult } from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import { RandomStream } from '@heldout/scoring';
import { z } from 'zod';
import { searchFrontier } from './frontier/search';
import { nameFor, type Proposer, type Situation, strategyToEdit, wasTried } from './proposer';
import { FINALISTS, FIRST_ROUND_SHARE, screen, type SearchOptions } from './screen';
import { DRAWS_A_CANDIDATE, knobsToSearch, partOf, vary } from './vary';

export const SEARCH_DEFAULTS = { candidates: 24, cases: 2000 };

/** Needs no model: it varies knobs jointly, screens the variants in two sweeps, and proposes the best. */
export function searchProposer(client: HeldoutClient, options: SearchOptions): Proposer {
  return async (situation) => {
    const { arena, generation, frontier } = situation;
    if (frontier) return searchFrontier(client, situation, frontier, options);

    const parent = strategyToEdit(situation);
    const toParent = patchBetween(arena.champion, parent);
    const rank = async (candidates: JsonObject[], cases: number, round: string) => {
      const strategies = [
        toParent,
        ...candidates.map((params) => ({ ...toParent, params: { ...toParent.params, ...params } })),
      ];
      const seed = `${options.seed}/${generation}/${round}`;
      return (await screen(client, arena.name, { strategies, cases, seed }))
        .slice(1)
        .filter(({ strategy }) => strategy.id !== arena.champion.id && !wasTried(situation, strategy.id))
        .sort((a, b) => gainOf(b) - gainOf(a));
    };

    const candidates = candidatesFor(situation, options);
    const screened = await rank(candidates, Math.ceil(FIRST_ROUND_SHARE * options.cases), 'screening');
    const finalists = screened.slice(0, FINALISTS).map(({ strategy }) => strategy.params);
    const [best] = finalists.length > 0 ? await rank(finalists, options.cases, 'final') : [];
    if (!best) return null;
    const reasoning = `Best of ${candidates.length} variants: it gained ${gainOf(best).toPrecision(3)} on ${best.cases} practice cases.`;
    return {
      name: nameFor('search', best.strategy.id),
      parent: parent.id,
      params: best.strategy.params,
      hypothesis: { reasoning, proposer: 'search' },
    };
  };
}

const gainOf = ({ gainOverFirst }: SweepResult) => gainOverFirst?.mean ?? 0;

/** Most start from the champion or the draft, and some from challengers that gained on the champion, but not by enough. */
function candidatesFor(situation: Situation, { seed, candidates }: SearchOptions): JsonObject[] {
  const { arena, generation, receipts } = situation;
  const { champion, strategySchema } = arena;
  const parent = strategyToEdit(situation);
  const knobs = knobsToSearch(arena);
  const nearMisses = receipts
    .filter(({ body, details }) => body.sides['champion'] === champion.id && (details?.gain.mean ?? 0) > 0)
    .map(({ body }) =>
      Object.fromEntries(Object.entries(body.diff.params).map(([knob, { to }]) => [knob, to])),
    );
  const random = new RandomStream(seed, `generation/${generation}`);
  const Params = z.fromJSONSchema(partOf(strategySchema, 'params'));
  const found = new Map([[JSON.stringify(parent.params), parent.params]]);
  for (let draw = 0; found.size <= candidates && draw < DRAWS_A_CANDIDATE * candidates; draw++) {
    const headStart = nearMisses.length > 0 && random.uniform() < 0.3 ? random.pick(nearMisses) : {};
    const params = vary({ ...parent.params, ...headStart }, knobs, random);
    if (Params.safeParse(params).success) found.set(JSON.stringify(params), params);
  }
  return [...found.values()].slice(1);
}
