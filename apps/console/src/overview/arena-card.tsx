import { ArenaHere, Card, Loaded, ShortHash, to, When } from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import { Link } from 'wouter';
import { ClosedBanner } from '../arena/closed-banner';
import { useReigns } from '../arena/reigns';
import { ScoreChart } from '../arena/score-chart';
import { VerdictCounts } from '../arena/verdict-counts';
import { FrontierInBrief } from '../frontier/frontier-card';
import { keepsFrontier } from '../frontier/use-frontier';
import { changesInBrief } from '../words/changes';

export function ArenaCard({ arena }: { arena: Arena }) {
  return (
    <Card
      title={<Link href={to.arena(arena.name)}>{arena.name}</Link>}
      aside={arena.domain !== arena.name && <span className="tag">{arena.domain}</span>}
    >
      <ArenaHere value={arena.name}>
        <ClosedBanner arena={arena} />
        {keepsFrontier(arena) ? (
          <>
            <FrontierInBrief arena={arena} />
            <VerdictCounts arena={arena} />
          </>
        ) : (
          <Champion arena={arena} />
        )}
      </ArenaHere>
    </Card>
  );
}

function Champion({ arena }: { arena: Arena }) {
  return (
    <Loaded query={useReigns(arena)}>
      {({ items }) => {
        const { kind, name, diff, receiptId, at } = items[0]!;
        return (
          <>
            <p>
              Champion <ShortHash hash={arena.champion.id} />
              {diff && receiptId ? (
                <>
                  : <Link href={to.receipt(receiptId)}>{name ?? changesInBrief(diff)}</Link>
                </>
              ) : kind === 'rollback' ? (
                ', by a rollback'
              ) : (
                ', the first'
              )}
              <span className="quiet">
                , since <When at={at} />
              </span>
            </p>
            <ScoreChart arena={arena} reigns={items} height={150} />
            <VerdictCounts arena={arena} />
          </>
        );
      }}
    </Loaded>
  );
}
