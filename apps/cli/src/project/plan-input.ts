import {
  type Arena,
  awaitsCap,
  balanceOf,
  balancesClasses,
  casesIn,
  type Evidence,
  isPairwise,
  type Metric,
  metricsUnder,
  policyUnder,
  repeatsIn,
  type Way,
} from '@heldout/contracts';
import { boundsFrom } from '@heldout/decision';
import type { Pilot, PlanInput } from '@heldout/forecast';
import { brief, count } from '@heldout/wording';

export interface Planned {
  input: PlanInput;
  notes: string[];
}

/** Puts an arena's next trial in the plain terms that a forecast takes, and says where that is only an estimate. */
export function planInput(arena: Arena, pilot: Pilot, way: Way | undefined): Planned {
  const { policy, metrics, slices, caseSets, budget, config } = arena;
  const input: PlanInput = {
    ...pilot,
    policy: { ...policyUnder(policy, way, metrics[0]!.name), ways: undefined },
    metrics,
    slices,
    alpha: budget.nextAlpha,
    caseSet: caseSets.cases && { size: caseSets.cases.size, groups: caseSets.cases.groups },
    wear: budget.wear ?? undefined,
    evaluationsLeft: budget.evaluationsLeft ?? undefined,
    trialsLeft: budget.trialsLeft ?? undefined,
    callsAnEvaluation: repeatsIn(config),
  };
  const notes = way ? [`This is for the way "${way.name}". Choose another with --way.`] : [];
  const planned = [withCaps, withJudge, withBalance].reduce((before, step) => step(before, arena), {
    input,
    notes,
  });
  return { ...planned, input: { ...planned.input, metrics: metricsUnder(planned.input.metrics, way) } };
}

function withCaps(planned: Planned, { policy, metrics }: Arena): Planned {
  return metrics.filter(awaitsCap).reduce(({ input, notes }, metric) => {
    const { name } = metric;
    const results = input.pilot.flatMap(({ sides }) => Object.values(sides));
    const scores = results.filter(({ status }) => status === 'ok').map((result) => result.metrics[name]!);
    const capped = { ...metric, ...boundsFrom(scores.length > 0 ? scores : [0], metric, metrics, policy) };
    return {
      input: {
        ...input,
        pilot: cappedAt(input.pilot, capped),
        metrics: input.metrics.map((each) => (each === metric ? capped : each)),
      },
      notes: [
        ...notes,
        `"${name}" has no cap yet. The gate sets one before the first trial, and by this pilot it will be near ${brief(capped.max)}.`,
      ],
    };
  }, planned);
}

function cappedAt(pilot: Evidence, { name, min, max }: Metric): Evidence {
  return pilot.map((scored) => {
    const sides = Object.entries(scored.sides).map(([side, result]) => {
      const score = result.metrics[name]!;
      const capped = Math.min(Math.max(score, min), max);
      const uncapped = capped !== score &&
        result.status === 'ok' && { uncapped: { ...result.uncapped, [name]: score } };
      return [side, { ...result, metrics: { ...result.metrics, [name]: capped }, ...uncapped }] as const;
    });
    return { ...scored, sides: Object.fromEntries(sides) };
  });
}

/** The champion against itself tells nothing of how a judge treats two strategies, so this assumes the noisiest judge. */
function withJudge({ input, notes }: Planned, { config, metrics }: Arena): Planned {
  if (!isPairwise(config)) return { input, notes };
  const scoring = (score: number) => ({ status: 'ok', metrics: { [metrics[0]!.name]: score } });
  const pilot = input.pilot.map((scored, at) => ({
    ...scored,
    sides: { champion: scoring(0), challenger: scoring(at % 2 === 0 ? 1 : -1) },
  }));
  return {
    input: { ...input, pilot, pilotGroups: undefined },
    notes: [
      ...notes,
      'The pilot only timed the judge. The forecast assumes that it always picks a side, and ties make smaller gains show.',
    ],
  };
}

/** The same number of cases, taken from each class in turn. */
function evenlyByClass(pilot: Evidence): Evidence {
  const classes = [...new Set(pilot.map(({ slice }) => slice))].map((name) =>
    pilot.filter(({ slice }) => slice === name),
  );
  return pilot.map((_, at) => {
    const cases = classes[at % classes.length]!;
    return { ...cases[Math.floor(at / classes.length) % cases.length]!, case: at };
  });
}

/** Unequal weights make a sample as noisy as a smaller one (Kish, 1965). */
function withBalance(planned: Planned, { config, caseSets: { cases } }: Arena): Planned {
  if (!cases || !balancesClasses(config)) return planned;
  const { input, notes } = planned;
  const weights = Object.entries(balanceOf(cases).weights);
  const loss = Math.max(
    1,
    weights.reduce((sum, [name, weight]) => sum + cases.slices[name]! * weight * weight, 0),
  );
  const unmet = weights
    .map(([name]) => name)
    .filter((name) => !input.pilot.some(({ slice }) => slice === name));
  const shrunk = (size: number) => Math.max(1, Math.round(size / loss));
  return {
    input: {
      ...input,
      policy: { ...input.policy, maxCases: shrunk(input.policy.maxCases) },
      pilot: evenlyByClass(input.pilot),
      pilotGroups: undefined,
      caseSet: { size: shrunk(cases.size), groups: cases.groups && shrunk(cases.groups) },
      callsAnEvaluation: input.callsAnEvaluation! * loss,
      secondsAnEvaluation: input.secondsAnEvaluation && input.secondsAnEvaluation * loss,
    },
    notes: [
      ...notes,
      `Classes weigh equally, so the set's ${count(casesIn(cases))} cases tell about as much as ${count(shrunk(casesIn(cases)))} would otherwise, and the forecast counts them so. Cases of the rarest class add the most.`,
      ...(unmet.length > 0
        ? [`The pilot met no case of ${unmet.join(' or ')}, so its mean leaves that out. Raise --cases.`]
        : []),
    ],
  };
}
