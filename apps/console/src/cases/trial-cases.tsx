import {
  at,
  Badge,
  Card,
  type Column,
  count,
  decimal,
  Empty,
  Pager,
  Table,
  useApi,
  useMe,
  useMetricLabel,
  usePageOf,
} from '@heldout/console-kit';
import type { CaseLines, CaseResultWord, Evidence, EvidenceCase, RegistrationBody } from '@heldout/contracts';
import { inSlice } from '@heldout/decision';
import { countResults, resultAgainst } from '@heldout/summaries';
import { CaseFilters, useCaseFilter } from './case-filters';

const CASES_A_PAGE = 10;
const MOST_LINES_NAMED = 5;

type Row = EvidenceCase & { result: CaseResultWord };

const slicesOf = ({ slice, bySlice = {} }: EvidenceCase) => (slice === null ? Object.keys(bySlice) : [slice]);

function named(lines: number[] = []): string {
  const more = lines.length > MOST_LINES_NAMED ? ` and ${count(lines.length - MOST_LINES_NAMED)} more` : '';
  return lines.length === 0
    ? ''
    : `${lines.length > 1 ? 'lines' : 'line'} ${lines.slice(0, MOST_LINES_NAMED).join(', ')}${more}`;
}

export function TrialCases({
  receiptId,
  plan,
  evidence,
}: {
  receiptId: string;
  plan: RegistrationBody;
  evidence: Evidence;
}) {
  const { result, slice } = useCaseFilter();
  const { name, direction } = plan.metrics[0]!;
  const metric = useMetricLabel()(name);
  const mayLocate = useMe().data?.role === 'admin' && plan.caseSet !== undefined;
  const lines = useApi<CaseLines>(mayLocate ? at`/v1/receipts/${receiptId}/lines` : undefined, {
    isFixed: true,
  }).data;

  const scoreOf = ({ sides }: EvidenceCase, side: string) => sides[side]!.metrics[name]!;
  const rows = evidence
    .flatMap((each) => inSlice(each, slice ?? null) ?? [])
    .map((each): Row => ({
      ...each,
      result: resultAgainst(scoreOf(each, 'champion'), scoreOf(each, 'challenger'), direction),
    }));
  const { items, next } = usePageOf(
    rows.filter((row) => row.result === (result ?? row.result)),
    'case',
    CASES_A_PAGE,
  );

  const slices = [...new Set(evidence.flatMap(slicesOf))].sort();
  const scoreColumn = (head: string, side: string): Column<Row> => ({
    head,
    isNumber: true,
    cell: (row) =>
      [decimal(scoreOf(row, side)), row.sides[side]!.status].filter((word) => word !== 'ok').join(' '),
  });
  const columns: Column<Row>[] = [
    { head: 'Result', cell: (row) => <Badge word={row.result} /> },
    {
      head: 'Case',
      cell: (row) => (
        <div className="breakable">
          {row.case + 1}{' '}
          <span className="quiet">
            {[lines && named(lines[row.case]), ...slicesOf(row)].filter(Boolean).join(', ')}
          </span>
        </div>
      ),
    },
    scoreColumn('Champion', 'champion'),
    scoreColumn('Challenger', 'challenger'),
  ];
  return (
    <Card
      title="Case by case"
      aside={<CaseFilters counts={countResults(rows.map((row) => row.result))} slices={slices} />}
    >
      {items.length > 0 ? (
        <Table label="Cases" columns={columns} rows={items} />
      ) : (
        <Empty>No case matches.</Empty>
      )}
      <Pager name="case" next={next} more="Later cases" first="First cases" />
      <p className="quiet">
        By {metric}, in the order that they ran. A trial keeps no text of its cases and no outputs, and
        practice shows both.
        {lines && ` A line is one of ${plan.caseSet!.name}, as it was loaded.`}
        {plan.caseSet &&
          plan.policy.feedback === 'verdict' &&
          ' A challenger that is tuned on what you see here is outside the promise of the set.'}
      </p>
    </Card>
  );
}
