import { type Faults, isContender, UNANSWERED } from '@heldout/contracts';
import { count, counted } from '@heldout/wording';

const NOT_COUNTED =
  'The reruns scored worst: the other side was not shown to fail like this, so they could have hidden wrong answers';
const ENDINGS: Record<string, string> = {
  crashed: 'crash or error',
  timeout: 'time-out',
  outage: 'busy or down',
  lost: 'lost when a worker or server died',
  'invalid-score': 'no valid score',
  failed: 'reported as failed',
};

/** A labelled row for each side that failed, or was run again. */
export function faultRows(faults: Faults | undefined): string[][] {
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
  if (faults.recounts)
    lines.push(`${counted(faults.recounts, 'recount')}: every call was made again, only to count faults`);
  return lines.map((line, index) => [index === 0 ? 'faults' : '', line]);
}

function listed(what: string, counts: Record<string, number>): string | false {
  const kinds = Object.entries(counts);
  const total = kinds.reduce((sum, [, rows]) => sum + rows, 0);
  return (
    total > 0 &&
    `${count(total)} ${what} (${kinds.map(([kind, rows]) => `${count(rows)} ${ENDINGS[kind] ?? kind}`).join(', ')})`
  );
}
