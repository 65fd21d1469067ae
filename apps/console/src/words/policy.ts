import { counted, inWords, percent, precise } from '@heldout/console-kit';
import {
  type Arena,
  awaitsCap,
  balancesClasses,
  type Guard,
  isPairwise,
  type Metric,
  policyUnder,
} from '@heldout/contracts';
import { frontierPolicyInWords } from './frontier';
import { budgetInWords, privateSetInWords, trialCasesInWords } from './private-set';

export const guardrailInWords = ({ metric, maxDrop, slice, against }: Guard): string =>
  `${inWords(metric)} must worsen by less than ${maxDrop}${slice === undefined ? '' : ` on the slice “${slice}”`}${against ? ', against the best champion so far' : ''}`;

function capInWords(metric: Metric): string {
  const { name, min, max, autoCap } = metric;
  if (awaitsCap(metric))
    return `The gate will cap ${name} by the champion's practice run, before the first trial.`;
  return `Scores in ${name} are capped to the range from ${precise(min)} to ${precise(max)}${autoCap ? ", by the champion's practice run" : ''}.`;
}

function waysInWords({ policy, metrics }: Arena): string[] {
  if (!policy.ways) return [];
  return [
    ...policy.ways.map((way) => {
      const gain = `improve ${way.metric} by more than ${policyUnder(policy, way, metrics[0]!.name).margin}`;
      return `The way “${way.name}”: ${[gain, ...(way.guardrails ?? []).map(guardrailInWords)].join(', and ')}.`;
    }),
    'Guardrails hold against the best champion so far, and not only the last.',
  ];
}

function errorsInWords(arena: Arena): string[] {
  const { alpha, errorControl } = arena.policy;
  const isPrivate = !!arena.caseSets.cases;
  if (errorControl === 'per-trial')
    return [
      `Each trial has at most a ${percent(alpha)} chance of a false promotion, which ${isPrivate ? 'reusing the same cases' : 'repeated tries'} can raise.`,
    ];
  if (isPrivate) return budgetInWords(arena, 'a false promotion');
  return [
    `The chance that this arena ever promotes a challenger that does not truly do so is at most ${percent(alpha)}.`,
  ];
}

function duelInWords(arena: Arena): string[] {
  const { rule, margin, guardrails, ways } = arena.policy;
  const { name, direction } = arena.metrics[0]!;
  const change = `${direction === 'max' ? 'raise' : 'lower'} ${inWords(name)}`;
  const cases = trialCasesInWords(arena);
  return [
    ...(rule === 'fixed'
      ? [
          `A challenger must ${ways ? 'win in the way that it names' : `${change} by at least ${margin}`}, on average over ${cases}.`,
          'Only means are compared, so luck can promote.',
        ]
      : [
          `A challenger must be shown to ${ways ? 'win in the way that it names' : `${change}${margin > 0 ? ` by more than ${margin}` : ''}`}, within ${cases}.`,
          ...errorsInWords(arena),
        ]),
    ...waysInWords(arena),
    ...guardrails.map((guardrail) => `Also, ${guardrailInWords(guardrail)}.`),
    ...(isPairwise(arena.config)
      ? ["A judge compares its output with the champion's, in an order that the gate draws."]
      : []),
    ...(balancesClasses(arena.config) ? ['Each class of cases weighs the same.'] : []),
  ];
}

export function policyInWords(arena: Arena): string[] {
  const { policy, budget, metrics } = arena;
  const { rule, giveUp, feedback } = policy;
  const prize = rule === 'frontier' ? 'a place' : 'a promotion';
  const told = rule === 'frontier' ? 'the verdict' : 'whether a challenger was promoted';
  return [
    ...(rule === 'frontier' ? frontierPolicyInWords(arena) : duelInWords(arena)),
    ...metrics.filter(({ clip }) => clip).map(capInWords),
    ...(giveUp ? [`A trial ends early once ${prize} has become very unlikely.`] : []),
    ...(feedback === 'verdict' ? [`Proposers learn only ${told}.`] : []),
    ...privateSetInWords(arena),
    ...(budget.evaluationsLeft === null
      ? []
      : [`${counted(budget.evaluationsLeft, 'evaluation')} may still be run.`]),
  ];
}
