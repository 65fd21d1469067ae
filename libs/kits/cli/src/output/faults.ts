import { EARLIER, type Faults, isContender, UNANSWERED } from '@heldout/contracts';
import { count, counted, signed } from '@heldout/wording';

const NOT_COUNTED = 'The reruns scored worst: the trial could not rule out that they hid wrong answers';
const UNPAID = 'A recount was due, which makes every call once more, and maxEvaluations left too few';
const IF_THE_PROVIDERS = "If the faults are a provider's, retry it within your grader. More cases help too";
const IF_STATELESS = ', as does `stateless: true` if it keeps no answers';
const IF_ITS_OWN =
  'The champion had no faults. If the challenger causes them, mend it, or have your grader answer `failed`';
const IF_THE_GRADERS =
  'If the grader causes them, mend it, empty any cache of it and give it a new `version`. Until then they count in later trials of this strategy';
const ENDINGS: Record<string, string> = {
  crashed: 'crash or error',
  timeout: 'time-out',
  outage: 'busy or down',
  lost: 'lost when a worker or server died',
  'invalid-score': 'no valid score',
  failed: 'reported as failed',
};

/** A labelled row for each side that failed, or was run again. */
export function faultRows(faults: Faults | undefined, reason: string | undefined): string[][] {
  if (!faults) return [];
  const lines = Object.entries(faults.sides).map(([side, { failures, reruns }]) => {
    const { [UNANSWERED]: ties = 0, ...own } = failures;
    const parts = [
      listed('failed', own),
      ties > 0 && `${count(ties)} never answered, and counted as ties`,
      listed('run again', reruns),
    ].filter(Boolean);
    const caution = isContender(side) && !faults.rerunsCount ? `. ${NOT_COUNTED}` : '';
    return `${side}: ${parts.join('; ') || 'none'}${caution}`;
  });
  if (faults.recounts) lines.push(describeRecounts(faults));
  if (faults.isRecountUnpaid) lines.push(UNPAID);
  lines.push(...adviceOn(faults, reason));
  return lines.map((line, index) => [index === 0 ? 'faults' : '', line]);
}

function adviceOn(
  { sides, gainWithReruns, isRecountUnpaid, recounts }: Faults,
  reason: string | undefined,
): string[] {
  const isInDoubt = (reason === 'missing-answers' || isRecountUnpaid) && gainWithReruns !== undefined;
  if (!isInDoubt) {
    const hasSilences = ({ failures }: Faults['sides'][string]) =>
      'crashed' in failures || 'timeout' in failures;
    const wasSilent = Object.entries(sides).some(([side, met]) => isContender(side) && hasSilences(met));
    return wasSilent && reason !== 'beat-margin' ? [IF_THE_GRADERS] : [];
  }
  const gain = `With its reruns counted, the gain is ${signed(gainWithReruns)}`;
  const isShared = Object.entries(sides).some(
    ([side, { reruns }]) => !isContender(side) && Object.keys(reruns).length > 0,
  );
  if (!isShared) return [gain, IF_ITS_OWN, IF_THE_GRADERS];
  return [gain, IF_THE_PROVIDERS + (recounts || isRecountUnpaid ? '' : IF_STATELESS), IF_THE_GRADERS];
}

function describeRecounts({ recounts = 0, sides }: Faults): string {
  const [challenger = 0, champion = 0] = ['challenger', 'champion'].map((side) => sides[side]?.inRecounts);
  const met = `${counted(challenger, 'fault')} of the challenger, ${count(champion)} of the champion`;
  const doubt = champion === 0 ? '. That shows nothing, since the grader may have answered from a cache' : '';
  return `${counted(recounts, 'recount')} of every call met ${met}${doubt}`;
}

function listed(what: string, counts: Record<string, number>): string | false {
  const kinds = Object.entries(counts);
  const total = kinds.reduce((sum, [, rows]) => sum + rows, 0);
  return (
    total > 0 &&
    `${count(total)} ${what} (${kinds.map(([kind, rows]) => `${count(rows)} ${endingOf(kind)}`).join(', ')})`
  );
}

const endingOf = (kind: string): string =>
  kind.startsWith(EARLIER)
    ? `${endingOf(kind.slice(EARLIER.length))} in an earlier trial`
    : (ENDINGS[kind] ?? kind);
