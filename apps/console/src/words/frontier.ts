import { counted, inWords, percent, precise } from '@heldout/console-kit';
import { type Arena, type Details, fullVerdictOf, type Receipt } from '@heldout/contracts';
import { objectivesOf } from '@heldout/decision';
import { budgetInWords, trialCasesInWords } from './private-set';

const LIST = new Intl.ListFormat('en-GB');

export function frontierPolicyInWords(arena: Arena): string[] {
  const { policy, metrics, deterministic } = arena;
  const objectives = objectivesOf(policy, metrics);
  const aims = objectives.map(
    ({ metric, direction }) => `${direction === 'max' ? 'raise' : 'lower'} ${inWords(metric)}`,
  );
  const margins = objectives.map(({ metric, margin }) => `${precise(margin)} in ${inWords(metric)}`);
  return [
    `Designs try to ${LIST.format(aims)}, and the best trades between these are all kept.`,
    ...(deterministic
      ? [
          'Each design is run once. It takes a place unless a member is at least as good in every objective, and better in one.',
          'It displaces every member that it dominates in that way. Ties both stay.',
        ]
      : [
          `A design is run beside every member, on at most ${trialCasesInWords(arena)}.`,
          `It must be shown to beat each member in some objective, by that objective's margin: ${LIST.format(margins)}.`,
          ...errorsInWords(arena),
        ]),
    'A design that is infeasible, or that crashes, gets a receipt and no place.',
  ];
}

function errorsInWords(arena: Arena): string[] {
  const { alpha, errorControl } = arena.policy;
  const isPrivate = !!arena.caseSets.cases;
  if (errorControl === 'per-trial')
    return [
      `Each trial has at most a ${percent(alpha)} chance of giving a place to noise alone, which ${isPrivate ? 'reusing the same cases' : 'repeated tries'} can raise.`,
    ];
  if (isPrivate) return budgetInWords(arena, 'giving a place to noise alone');
  return [`The chance that noise alone ever wins a place here is at most ${percent(alpha)}.`];
}

/** One sentence: where a design was placed, and why. */
export function placeInWords(receipt: Receipt, isExact: boolean): string {
  const { body, details } = receipt;
  const verdict = fullVerdictOf(receipt);
  const displaced = body.displaced?.length ?? 0;
  const outcomes: Record<string, string> = {
    frontier: `joined the frontier${displaced > 0 ? `, displacing ${counted(displaced, 'member')}` : ''}`,
    crashed: 'crashed',
    inconclusive: 'was not placed',
  };
  const outcome = `The design ${outcomes[verdict] ?? `was ${verdict}`}`;
  return details
    ? `${outcome}: ${whyPlaced(verdict, details, isExact)}.`
    : `${outcome}, and this arena does not tell this token why.`;
}

function whyPlaced(verdict: string, { reason, cases }: Details, isExact: boolean): string {
  const over = `over ${counted(cases, 'case')}`;
  if (verdict === 'crashed') return `no run of it gave a score, and the last ended as “${reason}”`;
  const why: Record<string, string> = {
    undominated: isExact
      ? 'no member at the time dominated it'
      : `${over}, it was shown to beat each member at the time in some objective`,
    'no-gain': isExact
      ? 'a member was at least as good in every objective, and better in one'
      : `${over}, it was shown to miss every objective's margin against one member`,
    'capped-loss': `${over}, it gained on one member only because of a cap`,
    infeasible: 'its evaluator found that it breaks a constraint',
    'out-of-cases': `all ${counted(cases, 'case')} ran without showing that it beats one member in any objective`,
    'missing-answers': 'some of its calls had to be run again, and its place depends on whether those count',
    'gave-up': `${over}, showing a gain over one member had become very unlikely`,
    'out-of-budget': `the budget ran out after ${counted(cases, 'case')}`,
  };
  return why[reason] ?? `the reason given is “${reason}”`;
}
