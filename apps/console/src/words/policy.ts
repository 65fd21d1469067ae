import type { Arena, Guardrail } from '@heldout/contracts';
import { frontierPolicyInWords } from './frontier';
import { count, counted, percent } from './numbers';

export const guardrailInWords = ({ metric, maxDrop, slice }: Guardrail): string =>
  `${metric} must worsen by less than ${maxDrop}${slice === undefined ? '' : ` on the slice “${slice}”`}`;

function duelInWords({ policy, metrics, caseSets }: Arena): string[] {
  const { rule, margin, alpha, errorControl, maxCases, guardrails } = policy;
  const { name, direction } = metrics[0]!;
  const change = `${direction === 'max' ? 'raise' : 'lower'} ${name}`;
  const cases = caseSets.cases ? 'private cases' : 'fresh cases';
  const errors =
    errorControl === 'lifetime' && !caseSets.cases
      ? `The chance that this arena ever promotes a challenger that does not truly do so is at most ${percent(alpha)}.`
      : `Each trial has at most a ${percent(alpha)} chance of a false promotion, which ${caseSets.cases ? 'reusing the same cases' : 'repeated tries'} can raise.`;
  return [
    ...(rule === 'fixed'
      ? [
          `A challenger must ${change} by at least ${margin}, on average over ${count(maxCases)} ${cases}.`,
          'Only means are compared, so luck can promote.',
        ]
      : [
          `A challenger must be shown to ${change}${margin > 0 ? ` by more than ${margin}` : ''}, within ${count(maxCases)} ${cases}.`,
          errors,
        ]),
    ...guardrails.map((guardrail) => `Also, ${guardrailInWords(guardrail)}.`),
  ];
}

export function policyInWords(arena: Arena): string[] {
  const { policy, budget } = arena;
  const { rule, giveUp, feedback } = policy;
  const prize = rule === 'frontier' ? 'a place' : 'a promotion';
  return [
    ...(rule === 'frontier' ? frontierPolicyInWords(arena) : duelInWords(arena)),
    ...(giveUp ? [`A trial ends early once ${prize} has become very unlikely.`] : []),
    ...(feedback === 'verdict' ? ['Proposers learn only the verdict.'] : []),
    ...(budget.trialsLeft === null
      ? []
      : [`The private cases retire after ${counted(budget.trialsLeft, 'more trial')}.`]),
    ...(budget.evaluationsLeft === null
      ? []
      : [`${counted(budget.evaluationsLeft, 'evaluation')} may still be run.`]),
  ];
}
