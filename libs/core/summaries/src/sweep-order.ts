import { type Arena, hasFrontier, type Sweep, type SweepResult } from '@heldout/contracts';
import { dominates, objectivesOf, pointOf } from '@heldout/decision';

const PLACES = ['undominated', 'dominated', 'infeasible', 'failed', 'unscored'] as const;

export interface RankedResult extends SweepResult {
  /** In a frontier arena: among the sweep's own, by means alone. */
  place?: (typeof PLACES)[number];
}

type Terms = Pick<Arena, 'policy' | 'metrics'>;

/** Best first: by place in a frontier arena, and otherwise by the mean of the primary metric. */
export function ranked({ results }: Pick<Sweep, 'results'>, arena: Terms): RankedResult[] {
  if (hasFrontier(arena.policy)) return placed(results, arena);
  const { name, direction } = arena.metrics[0]!;
  const merit = ({ means }: SweepResult) => (direction === 'max' ? 1 : -1) * (means[name] ?? 0);
  return results.toSorted((a, b) => merit(b) - merit(a));
}

function placed(results: SweepResult[], { policy, metrics }: Terms): RankedResult[] {
  const objectives = objectivesOf(policy, metrics);
  const costs = ({ means }: SweepResult) => pointOf(objectives, means);
  const feasible = results.filter(({ cases, failures }) => cases > 0 && failures === 0).map(costs);
  const placeOf = (result: SweepResult): (typeof PLACES)[number] => {
    if (result.cases === 0) return 'unscored';
    const scoredWorst = metrics.every(
      ({ name, direction, min, max }) => result.means[name] === (direction === 'min' ? max : min),
    );
    if (result.failures > 0) return scoredWorst ? 'failed' : 'infeasible';
    return feasible.some((other) => dominates(other, costs(result))) ? 'dominated' : 'undominated';
  };
  return results
    .map((result) => ({ ...result, place: placeOf(result) }))
    .sort((a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place) || costs(a)[0]! - costs(b)[0]!);
}

/** Over several cases, a sweep's summary does not tell an infeasible run from a failed one. */
export function markOf({ place, cases, failures }: RankedResult): string | undefined {
  return place === 'infeasible' && cases > 1 ? `infeasible or failed on ${failures}` : place;
}

/** A failed design has the worst bounds, which are no scores of its own. */
export const hasScores = ({ place, cases }: RankedResult): boolean => cases > 0 && place !== 'failed';

export const mayWin = ({ place }: RankedResult): boolean =>
  place === undefined || place === 'undominated' || place === 'dominated';
