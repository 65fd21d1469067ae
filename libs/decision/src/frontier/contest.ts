import type { EvidenceCase, TrialPlan } from '@heldout/contracts';
import { checkCase, gainOn, rangeOf } from '../scores';
import { isHopeless } from '../v1/give-up';
import { advancePair, type Pair, standingOfPair, startPair } from '../v1/pair';
import { objectivesOf } from './objectives';

/** A challenger is not placed on fewer cases, so that its means say something and infeasibility can show. */
const FEWEST_TO_PLACE = 30;
const FAILURES_TO_CRASH = 10;

export interface Place {
  verdict: 'frontier' | 'dominated' | 'infeasible' | 'crashed' | 'inconclusive';
  reason: string;
  /** Names of sides. */
  dominatedBy?: string;
  displaced?: string[];
}

interface Rivalry {
  side: string;
  /** For each objective: is the challenger better by its margin, and is it worse by less than that? */
  objectives: { metricIndex: number; better: Pair; noWorse: Pair }[];
}

/** A noisy challenger against every member of the frontier, on the same fresh cases. It is plain JSON. */
export interface Contest {
  cases: number;
  failures: number;
  outcome: Place | null;
  rivals: Rivalry[];
}

/**
 * A place takes a gain over every member, in any one objective. If some member is at least as good in all, one of
 * the tests against it must err, so they share alpha; other members need no share (an intersection-union test).
 * Displacing is the reverse: it takes every objective, against any one member.
 */
export function startContest(plan: TrialPlan): Contest {
  const { policy, metrics, alpha, rivals = [] } = plan;
  const objectives = objectivesOf(policy, metrics);
  const rivalryWith = (side: string) => ({
    side,
    objectives: objectives.map(({ metric, margin }) => {
      const metricIndex = metrics.findIndex(({ name }) => name === metric);
      const terms = { range: rangeOf(metrics[metricIndex]!), horizon: policy.maxCases };
      return {
        metricIndex,
        better: startPair({ ...terms, margin, alpha: alpha / objectives.length }, policy.alpha),
        noWorse: startPair({ ...terms, margin: 0 - margin, alpha: alpha / rivals.length }, policy.alpha),
      };
    }),
  });
  return { cases: 0, failures: 0, outcome: null, rivals: rivals.map(rivalryWith) };
}

export function addToContest(plan: TrialPlan, contest: Contest, evidenceCase: EvidenceCase): void {
  if (contest.outcome) return;
  checkCase(evidenceCase, contest.cases, plan);
  contest.cases += 1;
  for (const { side, objectives } of contest.rivals) {
    for (const { metricIndex, better, noWorse } of objectives) {
      const gain = gainOn(evidenceCase, plan.metrics[metricIndex]!, side);
      advancePair(better, gain);
      advancePair(noWorse, gain);
    }
  }
  const { status } = evidenceCase.sides['challenger']!;
  if (status !== 'ok') contest.failures += 1;
  contest.outcome = decide(plan, contest, status);
}

function decide({ policy, deterministic }: TrialPlan, contest: Contest, status: string): Place | null {
  const { cases, failures, rivals } = contest;
  const mostCases = deterministic ? 1 : policy.maxCases;
  if (status === 'infeasible') return { verdict: 'infeasible', reason: 'infeasible' };
  if (failures === cases)
    return cases < Math.min(FAILURES_TO_CRASH, mostCases) ? null : { verdict: 'crashed', reason: status };

  const keptOff = (reason: string, rival?: Rivalry): Place | null =>
    rival ? { verdict: 'dominated', reason, dominatedBy: rival.side } : null;
  const unbeaten = rivals.filter(({ objectives }) => !objectives.some(({ better }) => isMet(better)));
  const unbeatable = (isLost: (better: Pair) => boolean) =>
    unbeaten.find(({ objectives }) => objectives.every(({ better }) => isLost(better)));
  if (unbeaten.length > 0)
    return (
      keptOff('no-gain', unbeatable(isMissed)) ??
      (cases >= mostCases ? keptOff('out-of-cases', unbeaten[0]) : null) ??
      keptOff(
        'gave-up',
        policy.giveUp ? unbeatable((pair) => isMissed(pair) || isHopeless(pair.test)) : undefined,
      )
    );

  const displaced = rivals.filter(({ objectives }) => objectives.every(({ noWorse }) => isMet(noWorse)));
  const staying = rivals.filter(({ objectives }) =>
    objectives.some(
      ({ noWorse }) => isMissed(noWorse) || (policy.giveUp && !isMet(noWorse) && isHopeless(noWorse.test)),
    ),
  );
  const isSettled = cases >= FEWEST_TO_PLACE && displaced.length + staying.length === rivals.length;
  if (!isSettled && cases < mostCases) return null;
  return { verdict: 'frontier', reason: 'undominated', displaced: displaced.map(({ side }) => side) };
}

const isMet = (pair: Pair) => standingOfPair(pair) === 'met';
const isMissed = (pair: Pair) => standingOfPair(pair) === 'missed';
