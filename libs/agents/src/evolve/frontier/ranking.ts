import type { Scores, SettledObjective } from '@heldout/contracts';
import { hypervolume } from '@heldout/decision';

export interface Standing {
  objectives: SettledObjective[];
  /** The scores of the frontier's members. */
  members: Scores[];
  /** Whether a newcomer must beat each member by an objective's margin. */
  needsMargins: boolean;
}

export interface Worth {
  /** The hypervolume that it adds, or 0 if that cannot be computed. */
  gain: number;
  /** The objective whose end of the frontier it extends, if that is the end being pushed. */
  extends?: string;
}

/**
 * The candidates that would win a place, best first. Hypervolume neglects the frontier's ends, and cannot see past
 * its references, so those that beat every member in the objective `pushed` come before the rest.
 */
export function ranked<Candidate extends { means: Scores }>(
  candidates: Candidate[],
  { objectives, members, needsMargins }: Standing,
  pushed?: SettledObjective,
): (Candidate & Worth)[] {
  const pointOf = (scores: Scores) =>
    objectives.map((objective) => cost(objective, scores[objective.metric]!));
  const points = members.map(pointOf);
  const reference = objectives.map((objective) => cost(objective, objective.reference));
  const before = hypervolume(points, reference);
  const leadOver = (member: Scores, scores: Scores, objective: SettledObjective) =>
    cost(objective, member[objective.metric]! - scores[objective.metric]!) -
    (needsMargins ? objective.margin : 0);

  return candidates
    .filter(({ means }) =>
      members.every((member) => objectives.some((each) => leadOver(member, means, each) > 0)),
    )
    .map((candidate) => {
      const after = hypervolume([...points, pointOf(candidate.means)], reference);
      const isEnd = pushed && members.every((member) => leadOver(member, candidate.means, pushed) > 0);
      const gain = before === null || after === null ? 0 : after - before;
      return { ...candidate, gain, ...(isEnd && { extends: pushed.metric }) };
    })
    .sort((a, b) => {
      if (pushed && a.extends && b.extends) return cost(pushed, a.means[a.extends]! - b.means[b.extends]!);
      return Number(!!b.extends) - Number(!!a.extends) || b.gain - a.gain;
    });
}

/** A score, or a difference of scores, turned so that less is better. */
export const cost = ({ direction }: SettledObjective, score: number): number =>
  direction === 'min' ? score : -score;
