import {
  Choice,
  type Column,
  count,
  decimal,
  signed,
  Table,
  useChoices,
  useMetricLabel,
} from '@heldout/console-kit';
import { type Evidence, type Metric, type TrialPlan, UNANSWERED } from '@heldout/contracts';
import { resultAgainst } from '@heldout/summaries';

interface Comparison {
  name: string;
  metric: Metric;
  cases: Evidence;
}

/** Where classes weigh equally, it is the mean of their means. */
function meanOf({ cases, metric }: Comparison, side: string): number {
  const classes = Object.keys(metric.balance?.weights ?? {}).map((name) => partsIn(name, cases));
  const parts = metric.balance ? classes.filter(({ length }) => length > 0) : [cases];
  const meanIn = (part: Evidence) =>
    part.reduce((sum, { sides }) => sum + sides[side]!.metrics[metric.name]!, 0) / part.length;
  return parts.reduce((sum, part) => sum + meanIn(part), 0) / parts.length;
}

/** A group that spans slices gives each the means of its rows there. */
const partsIn = (name: string, evidence: Evidence): Evidence =>
  evidence.flatMap((each) => {
    const { slice, bySlice = {} } = each;
    if (slice === name) return each;
    return Object.hasOwn(bySlice, name) ? { ...each, sides: bySlice[name]! } : [];
  });

function changeIn(comparison: Comparison) {
  const before = meanOf(comparison, 'champion');
  const after = meanOf(comparison, 'challenger');
  const result = resultAgainst(before, after, comparison.metric.direction);
  if (result === 'tied') return 'same';
  return (
    <>
      {signed(after - before)}{' '}
      <span className="below-if-narrow">{result === 'won' ? 'better' : 'worse'}</span>
    </>
  );
}

const SIDES: Column<Comparison>[] = [
  { head: 'Champion', isNumber: true, cell: (row) => decimal(meanOf(row, 'champion')) },
  { head: 'Challenger', isNumber: true, cell: (row) => decimal(meanOf(row, 'challenger')) },
  { head: 'Change', isNumber: true, cell: changeIn },
];

export function SideBySide({ plan: { metrics }, evidence }: { plan: TrialPlan; evidence: Evidence }) {
  const [chosen, choose] = useChoices();
  const label = useMetricLabel();
  const metric = metrics.find(({ name }) => name === chosen.get('metric')) ?? metrics[0]!;
  const slices = [
    ...new Set(evidence.flatMap(({ slice, bySlice = {} }) => slice ?? Object.keys(bySlice))),
  ].sort();
  const rows = evidence.reduce((sum, each) => sum + (each.rows ?? 1), 0);
  const isGrouped = rows > evidence.length;
  const failures = ['champion', 'challenger']
    .map(
      (side) =>
        [
          side,
          evidence.filter(({ sides }) => !['ok', UNANSWERED].includes(sides[side]!.status)).length,
        ] as const,
    )
    .filter(([, failed]) => failed > 0);
  return (
    <>
      <Table
        label="Metrics"
        columns={[{ head: 'Metric', cell: ({ name }) => label(name) }, ...SIDES]}
        rows={metrics.map((each) => ({ name: each.name, metric: each, cases: evidence }))}
      />
      {isGrouped && (
        <p className="quiet">
          Each case is a group of rows or repeats, scored by their mean: {count(rows)} rows in all. A group
          counts in every slice that it has rows in.
        </p>
      )}
      {failures.map(([side, failed]) => (
        <p key={side}>
          <strong>
            The {side} failed {isGrouped ? 'in' : 'on'} {count(failed)} of {count(evidence.length)} cases,
          </strong>{' '}
          and scored worst on {isGrouped ? 'the rows that failed' : 'those'}. Practice shows why.
        </p>
      ))}
      {slices.length > 0 && (
        <>
          <Choice
            label="By slice"
            value={metric.name}
            options={metrics.map(({ name }) => name)}
            nameOf={label}
            onChange={(name) => choose({ metric: name })}
          />
          <Table
            label="Slices"
            columns={[
              { head: 'Slice', cell: ({ name }) => name },
              { head: 'Cases', isNumber: true, cell: ({ cases }) => count(cases.length) },
              ...SIDES,
            ]}
            rows={slices.map((name) => ({
              name,
              metric: { ...metric, balance: undefined },
              cases: partsIn(name, evidence),
            }))}
          />
        </>
      )}
    </>
  );
}
