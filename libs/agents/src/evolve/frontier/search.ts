import type { HeldoutClient } from '@heldout/client';
import { type Frontier, LIMITS, type NewProposal, type Scores, type Strategy } from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import { RandomStream } from '@heldout/scoring';
import { nameFor, type Situation, wasTried } from '../proposer';
import { FINALISTS, FIRST_ROUND_SHARE, screen, type SearchOptions } from '../screen';
import { type Finding, hypothesisOf } from './hypothesis';
import { cost, ranked } from './ranking';
import { type Variant, variantsOf } from './variants';

/** Draws of variants that must all fail before it gives up. */
const ATTEMPTS = 8;
/** One generation in this many pushes an end of the frontier, each objective's in turn. */
const END_EVERY = 4;

/** Varies members of the frontier, screens the variants, and proposes the one that adds most. */
export async function searchFrontier(
  client: HeldoutClient,
  situation: Situation,
  { objectives, members, deterministic }: Frontier,
  options: SearchOptions,
): Promise<NewProposal | null> {
  const { arena, generation } = situation;
  const random = new RandomStream(options.seed, `generation/${generation}`);
  const cases = deterministic ? 1 : options.cases;
  const measure = (strategies: Strategy[], count: number, round: string) =>
    screen(client, arena.name, {
      strategies: strategies.map((strategy) => patchBetween(arena.champion, strategy)),
      cases: count,
      seed: `${options.seed}/${generation}/${round}`,
    });

  const parents = members.length > 0 ? members.map(({ strategy }) => strategy) : [arena.champion];
  const known = new Map<string, Scores>();
  // Under noise a member's own scores are lucky ones, so it is measured again, on the finalists' cases.
  for (const { strategy, scores } of members) if (deterministic && scores) known.set(strategy.id, scores);
  const unknown = parents.filter(({ id }) => !known.has(id));
  for (let first = 0; first < unknown.length; first += LIMITS.sweepStrategies) {
    const batch = unknown.slice(first, first + LIMITS.sweepStrategies);
    for (const [at, { means, failures }] of (await measure(batch, cases, 'final')).entries()) {
      if (failures < cases) known.set(batch[at]!.id, means);
    }
  }

  const pushed =
    generation % END_EVERY === 0 ? objectives[(generation / END_EVERY - 1) % objectives.length] : undefined;
  const standing = { objectives, members: [...known.values()], needsMargins: !deterministic };
  const contenders = async (variants: Variant[], count: number, round: string) => {
    if (variants.length === 0) return [];
    const results = await measure(
      variants.map(({ strategy }) => strategy),
      count,
      round,
    );
    const untried = results
      .map((result, at) => ({ ...result, parent: variants[at]!.parent }))
      .filter(
        ({ failures, strategy: { id } }) => failures === 0 && !known.has(id) && !wasTried(situation, id),
      );
    return ranked(untried, standing, pushed);
  };

  const costAtEnd = (id: string) =>
    pushed && known.has(id) ? cost(pushed, known.get(id)![pushed.metric]!) : Infinity;
  const end = parents.reduce((best, parent) => (costAtEnd(parent.id) < costAtEnd(best.id) ? parent : best));
  let screened = 0;
  const draw = (starts: Variant[]) => {
    const variants = variantsOf(arena, starts, options.candidates, random);
    screened += variants.length;
    return variants;
  };

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const starts = (pushed && attempt === 0 ? [end] : parents).map((parent) => ({
      parent,
      strategy: parent,
    }));
    const first = await contenders(
      draw(starts),
      Math.ceil(FIRST_ROUND_SHARE * cases),
      `screening/${attempt}`,
    );
    const finalists = first.slice(0, FINALISTS);
    // Exact scores need no second look, so the second sweep takes another step from the finalists.
    const second = await contenders(
      deterministic && finalists.length > 0 ? draw(finalists) : finalists,
      cases,
      'final',
    );
    const [best] = deterministic ? ranked([...finalists, ...second], standing, pushed) : second;
    if (best) return proposalOf(best, known.get(best.parent.id), screened);
  }
  return null;
}

function proposalOf(found: Finding, parentScores: Scores | undefined, screened: number): NewProposal {
  return {
    name: nameFor('search', found.strategy.id),
    parent: found.parent.id,
    params: patchBetween(found.parent, found.strategy).params,
    hypothesis: hypothesisOf(found, parentScores, screened),
  };
}
