import { Badge, type Column, Progress, Table, to, When } from '@heldout/console-kit';
import type { Proposal } from '@heldout/contracts';
import { Link } from 'wouter';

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
  { head: 'Status', cell: (proposal) => <Badge word={proposal.heldUntil ? 'held' : proposal.status} /> },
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
