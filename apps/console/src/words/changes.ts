import type { StrategyDiff } from '@heldout/contracts';

const MOST_NAMED = 3;
const LONGEST_VALUE = 40;

export const shown = (value: unknown): string =>
  value === null ? 'unset' : typeof value === 'string' ? value : JSON.stringify(value);

const brief = (value: unknown) =>
  shown(value).slice(0, LONGEST_VALUE) + (shown(value).length > LONGEST_VALUE ? '…' : '');

export function changesInBrief({ params, files }: StrategyDiff): string {
  const changes = [
    ...Object.entries(params).map(([name, { from, to }]) => `${name} ${brief(from)} → ${brief(to)}`),
    ...Object.entries(files).map(
      ([name, { from, to }]) => `${name} ${from === null ? 'added' : to === null ? 'removed' : 'edited'}`,
    ),
  ];
  const more = changes.length > MOST_NAMED ? `, and ${changes.length - MOST_NAMED} more` : '';
  return changes.slice(0, MOST_NAMED).join(', ') + more || 'no change';
}
