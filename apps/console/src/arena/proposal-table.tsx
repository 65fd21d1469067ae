import { Badge, type Column, Progress, Table, to, When } from '@heldout/console-kit';
import { isYes, type Proposal } from '@heldout/contracts';
import { Link } from 'wouter';
import { StandingBadge, useReceipt } from '../receipt/standing';
import { verdictAsKnown } from '../words/verdict';

/** Only a win can have been undone since, so only its receipt is read. */
function Status({ status, verdict, reason, receiptId, heldUntil }: Proposal) {
  const win = useReceipt(isYes(verdict ?? '') ? receiptId : null).data;
  if (heldUntil) return <Badge word="held" />;
  return win ? (
    <StandingBadge receipt={win} />
  ) : (
    <Badge word={verdictAsKnown(verdict ?? status, reason !== null)} />
  );
}

function Course({ status, progress, cause, verdict, heldUntil }: Proposal) {
  if (heldUntil)
    return (
      <>
        {verdict}, held until <When at={heldUntil} />
      </>
    );
  return status === 'running' ? <Progress {...progress} /> : cause;
}

/** A cause can be long, so it shares the one wide cell, and a narrow screen gives it whole lines. */
const COLUMNS: Column<Proposal>[] = [
  { head: 'Status', cell: (proposal) => <Status {...proposal} /> },
  {
    head: 'Proposal',
    cell: (proposal) => (
      <div className="wide-cell">
        <Link href={to.proposal(proposal.id)}>{proposal.name ?? proposal.id.slice(0, 8)}</Link>{' '}
        <span className="quiet">
          by <bdi>{proposal.proposer.name}</bdi>, <When at={proposal.createdAt} />
        </span>
        <div className="course">
          <Course {...proposal} />
        </div>
      </div>
    ),
  },
];

export const ProposalTable = ({ label, rows }: { label: string; rows: Proposal[] }) => (
  <Table label={label} columns={COLUMNS} rows={rows} />
);
