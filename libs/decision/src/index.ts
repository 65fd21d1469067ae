export { confirmationPolicy, trialAlpha } from './alpha';
export { type CoursePoint, courseOf } from './course';
export { judge } from './judge';
export { MalformedEvidence } from './malformed-evidence';
export { meanInterval } from './mean-interval';
export { policyProblems, type PolicyProblem } from './policy-problems';
export type { Outcome, Tally } from './rule';
export { currentRule, knowsRule } from './rules';
export { addCase, startTally } from './tally';
