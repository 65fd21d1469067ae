import type { Policy, Versioned } from '@heldout/contracts';
import { addToClassing, classify, classTermsOf, effectIn, startClassing } from './claim/classes';
import { addToWatchedClassing, classifyWatched, startWatchedClassing } from './claim/watched-classes';
import { addToContest, startContest } from './frontier/contest';
import { place } from './frontier/place';
import { judge } from './judge';
import type { BareRule, Referee } from './referee';
import { guardReruns, type RuleTerms } from './reruns/guard';
import { LEAD_TEST } from './reruns/last-test';
import { gainOn } from './scores';
import { addCase, startTally } from './tally';

/** These two read the version from the plan. */
const DUEL = guardReruns(
  { start: startTally, add: addCase, judge },
  {
    gainOn: ({ metrics }, each) => gainOn(each, metrics[0]!),
    win: 'promoted',
    undecided: 'inconclusive',
    lastTest: LEAD_TEST,
  },
);
const CONTEST = guardReruns(
  { start: startContest, add: addToContest, judge: place },
  {
    gainOn: ({ metrics }, each) => (each.sides['parent'] ? gainOn(each, metrics[0]!, 'parent') : 0),
    win: 'frontier',
    undecided: 'inconclusive',
  },
);

const CLAIM_TERMS: RuleTerms = {
  gainOn: ({ question }, each) => effectIn(each, question!),
  win: 'supported',
  undecided: 'underpowered',
};
const CLAIMS: BareRule[] = [
  { start: (plan) => startClassing(classTermsOf(plan)), add: addToClassing, judge: classify },
  { start: startWatchedClassing, add: addToWatchedClassing, judge: classifyWatched },
];

/** Every version of each rule, the first first. None is ever edited or removed. */
const REFEREES: Record<Policy['rule'] | 'claim', readonly Referee[]> = {
  sequential: [DUEL, DUEL],
  fixed: [DUEL, DUEL],
  frontier: [CONTEST, CONTEST],
  claim: CLAIMS.map((rule) => guardReruns(rule, CLAIM_TERMS)),
};

/** The version under which new trials are registered. */
export function currentRule(name: keyof typeof REFEREES): Versioned {
  return { name, version: REFEREES[name].length };
}

const find = ({ name, version }: Versioned) => new Map(Object.entries(REFEREES)).get(name)?.[version - 1];

export const knowsRule = (rule: Versioned): boolean => find(rule) !== undefined;

export function refereeFor(rule: Versioned): Referee {
  const referee = find(rule);
  if (!referee) throw new RangeError(`This release has no version ${rule.version} of a rule "${rule.name}".`);
  return referee;
}
