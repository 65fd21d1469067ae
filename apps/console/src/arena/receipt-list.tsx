import {
  at,
  Badge,
  Card,
  type Column,
  count,
  Empty,
  Loaded,
  Pager,
  precise,
  signed,
  Table,
  to,
  useApi,
  useChoices,
  useSeesScores,
  When,
} from '@heldout/console-kit';
import { type Arena, fullVerdictOf, type Page, type Receipt } from '@heldout/contracts';
import { objectivesOf } from '@heldout/decision';
import { Link } from 'wouter';
import { keepsFrontier } from '../frontier/use-frontier';
import { auditOutcome } from '../receipt/audits';
import { changesInBrief } from '../words/changes';
import { verdictAsKnown, verdictOf } from '../words/verdict';
import { useStats, verdictsOf } from './verdict-counts';

const OPENING: Column<Receipt>[] = [
  { head: 'Verdict', cell: (receipt) => <Badge word={verdictOf(receipt)} /> },
  {
    head: 'Challenger',
    cell: ({ id, body, proposal, promotion }) => (
      <div className="wide-cell">
        <Link href={to.receipt(id)}>{proposal?.name ?? changesInBrief(body.diff)}</Link>
        {(body.claim !== undefined || body.purpose === 'check') && (
          <>
            {' '}
            <span className="tag">{promotion ? 'check, promoted' : body.purpose}</span>
          </>
        )}
        {proposal?.name && <div className="quiet">{changesInBrief(body.diff)}</div>}
      </div>
    ),
  },
];

const DUEL: Column<Receipt>[] = [
  { head: 'Reason', cell: ({ details }) => <span className="unbroken">{details?.reason ?? 'hidden'}</span> },
  {
    head: 'Gain',
    isNumber: true,
    cell: ({ details }) => details && [signed(details.gain.mean), details.metric].join(' ').trim(),
  },
  { head: 'Cases', isNumber: true, cell: ({ details }) => details && count(details.cases) },
];

const CLOSING: Column<Receipt>[] = [
  {
    head: 'Auditor',
    cell: ({ audits }) =>
      audits.length > 0 ? <Badge word={auditOutcome(audits)} /> : <span className="quiet">none yet</span>,
  },
  { head: 'By', cell: ({ proposal }) => proposal?.proposer },
  { head: 'When', cell: (receipt) => <When at={receipt.at} /> },
];

const objectiveColumns = ({ policy, metrics }: Arena) =>
  objectivesOf(policy, metrics).map(({ metric }): Column<Receipt> => ({
    head: metric,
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

export function ReceiptList({ arena }: { arena: Arena }) {
  const [chosen, choose] = useChoices();
  const show = chosen.get('show');
  const filter = show === null ? '' : show === 'dissent' ? '&dissent=true' : at`&verdict=${show}`;
  const receipts = useApi<Page<Receipt>>(
    at`/v1/receipts?arena=${arena.name}&limit=20&cursor=${chosen.get('before') ?? ''}` + filter,
    {
      version: arena.head.seq,
    },
  );
  const stats = useStats(arena).data;
  const seesScores = useSeesScores(arena);
  const filters: [string | null, number?][] = [
    [null, stats?.receipts],
    ...(stats ? verdictsOf(arena, stats.verdicts, seesScores) : []),
    ['dissent'],
  ];
  const columns = [...OPENING, ...(keepsFrontier(arena) ? objectiveColumns(arena) : DUEL), ...CLOSING];

  const chips = (
    <div className="row" role="group" aria-label="Show">
      {filters.map(([word, total]) => (
        <button
          key={word}
          className="chip"
          aria-pressed={word === show}
          onClick={() => choose({ show: word, before: null })}
        >
          {verdictAsKnown(word ?? 'all', seesScores)}{' '}
          {total !== undefined && <span className="quiet">{count(total)}</span>}
        </button>
      ))}
    </div>
  );
  return (
    <Card title="Verdicts" aside={chips}>
      <Loaded query={receipts}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table label="Receipts" columns={columns} rows={items} />
            ) : (
              <Empty>{show === null ? 'No verdict yet.' : 'No verdict matches.'}</Empty>
            )}
            <Pager name="before" next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
