import type { Details, KeptRows, Preference, VerdictBody } from '@heldout/contracts';
import { count, counted, decimal, percent, shortId } from './numbers';

export interface ScoringNote {
  label: string;
  text: string;
}

/** What a reader must know of a receipt's scores besides their means. Without `details`, only what everyone may know. */
export function howScored(body: VerdictBody, details: Details | undefined): ScoringNote[] {
  const { way, sides, evaluatorPin } = body;
  const { metric, preference, kept, classes, repeats } = details ?? {};
  const former = Object.keys(sides).filter((side) => /^best(-\d+)?$/.test(side));
  const notes: [string, string | false | undefined][] = [
    ['way', way && `${way}${metric ? `, by a gain in ${metric}` : ''}`],
    [
      'guarded',
      former.length > 0 &&
        `also against ${former.map((side) => shortId(sides[side]!)).join(', ')}, which may be the best champion so far`,
    ],
    ['judge', preference && preferenceInWords(preference)],
    [
      'scope',
      evaluatorPin?.pairwise &&
        `a judge's preference over champion ${shortId(sides['champion']!)}, and over no other`,
    ],
    ['classes', classes && classesInWords(classes, metric)],
    ['repeats', repeats !== undefined && `each case is the mean of ${repeats} seeds`],
    ['kept', kept && keptInWords(kept)],
  ];
  return notes.flatMap(([label, text]) => (text ? { label, text } : []));
}

function preferenceInWords({ won, lost, tied, firstWon }: Preference): string {
  const position =
    won + lost > 0 ? `; it chose the first of a pair ${percent(firstWon / (won + lost))} of the time` : '';
  return `it preferred the challenger ${counted(won, 'time')}, the champion ${count(lost)}, and neither ${count(tied)}${position}`;
}

function classesInWords(classes: NonNullable<Details['classes']>, gained: string | undefined): string {
  const each = Object.entries(classes).map(([name, { cases, means }]) => {
    const { champion = {}, challenger = {} } = means;
    const changes = (gained ? [gained] : Object.keys(champion)).map(
      (metric) => `${metric} ${decimal(champion[metric]!)} → ${decimal(challenger[metric]!)}`,
    );
    return `${name} (${counted(cases, 'case')}, ${changes.join(', ')})`;
  });
  return `each weighs the same: ${each.join('; ')}`;
}

function keptInWords({ reused, rechecked, drifted }: KeptRows): string {
  if (drifted > 0)
    return `${count(drifted)} of ${counted(rechecked, 'kept score')} had DRIFTED, so all were dropped, and this trial used none`;
  return reused > 0
    ? `${counted(reused, 'score')} of earlier trials reused; ${count(rechecked)} more were run again, and agreed`
    : `none reused: this verdict rests on fresh scores, and all ${count(rechecked)} that had been kept agreed with them`;
}
