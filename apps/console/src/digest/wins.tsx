import { count, Loaded, queryOf, to, useApi, When } from '@heldout/console-kit';
import type { Page, Receipt } from '@heldout/contracts';
import { useState } from 'react';
import { Link } from 'wouter';
import { Changes } from '../receipt/changes';
import { StandingBadge } from '../receipt/standing';
import { changesInBrief } from '../words/changes';

const MOST_SHOWN = 3;

interface Props {
  arena: string;
  since: string;
  total: number;
  version: number;
}

export function Wins({ arena, since, total, version }: Props) {
  const wins = useApi<Page<Receipt>>(
    `/v1/receipts${queryOf({ arena, since, won: true, limit: MOST_SHOWN })}`,
    {
      version,
    },
  );
  return (
    <Loaded query={wins}>
      {({ items }) => (
        <ul className="plain">
          {items.map((receipt) => (
            <Win key={receipt.id} receipt={receipt} />
          ))}
          {total > items.length && (
            <li>
              <Link href={to.verdicts(arena, { show: 'won', since })}>
                and {count(total - items.length)} more
              </Link>
            </li>
          )}
        </ul>
      )}
    </Loaded>
  );
}

/** Its files are fetched only once it is opened. */
function Win({ receipt }: { receipt: Receipt }) {
  const { id, body, proposal, promotion } = receipt;
  const { champion, challenger } = body.sides;
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <StandingBadge receipt={receipt} />{' '}
      <Link href={to.receipt(id)}>{proposal?.name ?? `Receipt ${id.slice(0, 10)}`}</Link>{' '}
      <span className="quiet">
        by <bdi>{proposal?.proposer}</bdi>, <When at={promotion?.at ?? receipt.at} />
      </span>
      {champion === undefined ? (
        <p className="quiet">{changesInBrief(body.diff)}</p>
      ) : (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="quiet">{changesInBrief(body.diff)}</summary>
          {isOpen && <Changes diff={body.diff} from={champion} to={challenger!} before="Champion" />}
        </details>
      )}
    </li>
  );
}
