import {
  Badge,
  Card,
  type ChipOption,
  Chips,
  type Column,
  count,
  counted,
  Empty,
  inWords,
  Loaded,
  Pager,
  precise,
  queryOf,
  signed,
  Table,
  to,
  useApi,
  useChoices,
  useMetricLabel,
  useSeesScores,
  When,
} from '@heldout/console-kit';
import { type Arena, type Details, fullVerdictOf, type Page, type Receipt } from '@heldout/contracts';
import { objectivesOf } from '@heldout/decision';
import { auditStanding } from '@heldout/summaries';
import { Link } from 'wouter';
import { keepsFrontier } from '../frontier/use-frontier';
import { StandingBadge } from '../receipt/standing';
import { changesInBrief } from '../words/changes';
import { reasonInWords, verdictAsKnown } from '../words/verdict';
import { useStats, verdictsOf } from './verdict-counts';

const OPENING: Column<Receipt>[] = [
  { head: 'Verdict', cell: (receipt) => <StandingBadge receipt={receipt} /> },
  {
    head: 'Challenger',
    cell: ({ id, body, proposal }) => (
      <div className="wide-cell">
        <Link href={to.receipt(id)}>{proposal?.name ?? changesInBrief(body.diff)}</Link>
        {(body.claim !== undefined || body.purpose === 'check') && (
          <>
            {' '}
            <span className="tag">{body.purpose}</span>
          </>
        )}
        {proposal?.name && <div className="quiet">{changesInBrief(body.diff)}</div>}
      </div>
    ),
  },
];

function failuresIn({ faults }: Details): string {
  const failures = Object.values(faults?.sides['challenger']?.failures ?? {}).reduce(
    (sum, rows) => sum + rows,
    0,
  );
  return failures > 0 ? `, with ${counted(failures, 'failure')}` : '';
}

const DUEL: Column<Receipt>[] = [
  {
    head: 'Reason',
    cell: ({ details }) => (
      <div className="roomy">{details ? reasonInWords(details.reason) + failuresIn(details) : 'hidden'}</div>
    ),
  },
  {
    head: 'Gain',
    isNumber: true,
    cell: ({ details }) =>
      details && [signed(details.gain.mean), inWords(details.metric ?? '')].join(' ').trim(),
  },
  { head: 'Cases', isNumber: true, cell: ({ details }) => details && count(details.cases) },
];

const CLOSING: Column<Receipt>[] = [
  {
    head: 'Auditor',
    cell: ({ audits }) =>
      audits.length > 0 ? <Badge word={auditStanding(audits)} /> : <span className="quiet">none yet</span>,
  },
  { head: 'By', cell: ({ proposal }) => proposal?.proposer },
  { head: 'When', cell: (receipt) => <When at={receipt.at} /> },
];

const objectiveColumns = ({ policy, metrics }: Arena, label: (metric: string) => string) =>
  objectivesOf(policy, metrics).map(({ metric }): Column<Receipt> => ({
    head: label(metric),
    isNumber: true,
    cell: ({ body, details }) => {
      const score = details?.means['challenger']?.[metric];
      return !details
        ? 'hidden'
        : score === undefined || fullVerdictOf({ body, details }) === 'crashed'
          ? 'none'
          : precise(score);
    },
  }));

/** The choices that are no verdict, with their words and their filters. */
const SELECTIONS = new Map([
  ['won', { words: 'winners', filter: { won: true } }],
  ['dissent', { words: 'dissent', filter: { dissent: true } }],
  ['open-dissent', { words: 'open dissent', filter: { dissent: true, standing: true } }],
]);

export function ReceiptList({ arena, since = null }: { arena: Arena; since?: string | null }) {
  const [chosen, choose] = useChoices();
  const show = chosen.get('show');
  const filter = SELECTIONS.get(show ?? '')?.filter ?? { verdict: show };
  const query = queryOf({ arena: arena.name, ...filter, since, cursor: chosen.get('before'), limit: 20 });
  const receipts = useApi<Page<Receipt>>(`/v1/receipts${query}`, { version: arena.head.seq });
  const stats = useStats(arena).data;
  const seesScores = useSeesScores(arena);
  const label = useMetricLabel();
  const columns = [...OPENING, ...(keepsFrontier(arena) ? objectiveColumns(arena, label) : DUEL), ...CLOSING];

  // The totals are of all time.
  const ofAllTime = (total: number | undefined) => (since === null ? total : undefined);
  const chips = (
    <Chips
      options={[
        [null, 'all', ofAllTime(stats?.receipts)],
        ...(stats ? verdictsOf(arena, stats.verdicts, seesScores) : []).map(
          ([verdict, total]): ChipOption => [verdict, verdictAsKnown(verdict, seesScores), ofAllTime(total)],
        ),
        ...[...SELECTIONS]
          .filter(([value]) => value === 'dissent' || value === show)
          .map(([value, { words }]): ChipOption => [value, words]),
      ]}
      value={show}
      onChange={(next) => choose({ show: next, before: null })}
    />
  );
  return (
    <Card title="Verdicts" aside={chips}>
      <Loaded query={receipts}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table label="Receipts" columns={columns} rows={items} />
            ) : (
              <Empty>{show === null && since === null ? 'No verdict yet.' : 'No verdict matches.'}</Empty>
            )}
            <Pager name="before" next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
