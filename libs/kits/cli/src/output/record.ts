import type { Calibration, Frontier, HitRate } from '@heldout/contracts';
import { counted, figure, percent, shortId, table } from '@heldout/wording';
import { describeObjectives } from './design';

export function listFrontier({ arena, objectives, members, best, hypervolume }: Frontier): string {
  const heading = `${arena}: ${counted(members.length, 'strategy', 'strategies')} on the frontier of ${describeObjectives(objectives)}`;
  if (members.length === 0) return heading;
  const metrics = objectives.map(({ metric }) => metric);
  const rows = members.map(({ strategy, name, scores }) => [
    shortId(strategy.id),
    name ?? '',
    ...metrics.map((metric) => (scores ? figure(scores[metric]!) : 'hidden')),
    metrics.filter((metric) => best[metric]?.strategy === strategy.id).join(', '),
  ]);
  const references = objectives.map(({ reference }) => figure(reference)).join(', ');
  return [
    heading,
    table(['strategy', 'name', ...metrics, 'best in'], rows),
    ...(hypervolume === null ? [] : [`Hypervolume ${figure(hypervolume)}, measured from (${references}).`]),
  ].join('\n');
}

export function describeCalibration({
  overall,
  byProposer,
  byObjective,
  byAxis,
  hidden,
  measured,
}: Calibration): string {
  const note = [
    ...(hidden > 0 ? [`The arena's policy hides how ${counted(hidden, 'prediction')} turned out.`] : []),
    ...(measured > 0
      ? [`Left out: ${counted(measured, 'expectation')} that the search had already measured.`]
      : []),
  ];
  if (byObjective.length === 0)
    return (
      note.join('\n') || 'No prediction has been scored. Make one with "heldout submit --expect METRIC=up".'
    );
  const groups = Object.entries({ proposer: byProposer, objective: byObjective, axis: byAxis });
  const rows = [
    ['overall', '', ...cellsOf(overall)],
    ...groups.flatMap(([group, rates]) =>
      rates.map((rate) => [group, oneLine(rate.name ?? '(none)'), ...cellsOf(rate)]),
    ),
  ];
  return [
    table(['by', 'name', 'hit rate', 'confirmed', 'refuted', 'inconclusive', 'size error'], rows),
    ...note,
  ].join('\n');
}

function cellsOf({ hitRate, confirmed, refuted, inconclusive, meanSizeError }: HitRate): (string | number)[] {
  const share = (value: number | null) => (value === null ? '' : percent(value));
  return [share(hitRate), confirmed, refuted, inconclusive, share(meanSizeError)];
}

const LONGEST_LINE = 240;

export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;
}
