import type { Hypothesis } from './hypothesis';
import type { Question } from './planner';

/** A rule is worth checking once it has explained two episodes or so. */
const SUPPORT_TO_CHECK = 1.1;
/** A rival with this much more doubt than the leader has been told apart from it. */
const DOUBT_TO_DISMISS = 1.5;

/**
 * A rule that works may still be wrong: an atom that is true from the start is never missed. This values a
 * situation by the rivals that it would tell from the leaders, and is undefined if there is nothing to check.
 */
export function checkFor(leaders: readonly (readonly Hypothesis[])[]): Question['worth'] {
  const disputes: [number, number][] = [];
  for (const [leader, ...rivals] of leaders) {
    if (!leader || leader.support < SUPPORT_TO_CHECK) return undefined;
    if (leader.form.first) continue;
    for (const { form, doubt } of rivals)
      if (!form.first && form.term !== leader.form.term && doubt < leader.doubt + DOUBT_TO_DISMISS)
        disputes.push([leader.form.term, form.term]);
  }
  if (disputes.length === 0) return undefined;
  return (_, atoms) =>
    disputes.filter(([one, other]) => ((atoms & one) === one) !== ((atoms & other) === other)).length;
}
