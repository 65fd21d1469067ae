import { Action, Card, Empty, Loaded, queries, to, useChoices } from '@heldout/console-kit';
import type { Arena, Digest } from '@heldout/contracts';
import { useQueries } from '@tanstack/react-query';
import { Link } from 'wouter';
import { ArenaDigest, isWorthALook, needsSomeone } from './arena-digest';
import { useLastLook } from './last-look';

interface Props {
  arenas: Arena[];
  isOverview?: boolean;
  /** Other pages of the overview have other arenas. */
  hasMore?: boolean;
}

/** On the overview, an arena with no news and no need is left out. */
export function SinceCard({ arenas, isOverview = false, hasMore = false }: Props) {
  const { digestOf, markAsSeen } = useLastLook();
  const [, choose] = useChoices();
  const digests = useQueries({ queries: arenas.map(({ name }) => digestOf(name)) });
  const isLeftOut = (digest: Digest) => isOverview && !isWorthALook(digest);
  const needOf = ({ data }: { data?: Digest }) => Number(!!data && needsSomeone(data));
  const neediestFirst = arenas
    .map((arena, index) => ({ arena, query: digests[index]! }))
    .sort((a, b) => needOf(b.query) - needOf(a.query));

  async function markAll() {
    for (const { data } of digests) if (data) markAsSeen(data);
    choose({ since: null });
    await queries.invalidateQueries({ queryKey: ['digest'] });
  }

  return (
    <Card title="Since you last looked" aside={<Action run={markAll}>Mark as seen</Action>}>
      {digests.every(({ data }) => data && isLeftOut(data)) && (
        <Empty>Nothing has happened{hasMore && ' in these arenas'}, and nothing waits for you.</Empty>
      )}
      {hasMore && <p className="quiet">This covers the arenas on this page. Each other page has its own.</p>}
      {neediestFirst.map(({ arena, query }) => (
        <Loaded key={arena.name} query={query}>
          {(digest) =>
            !isLeftOut(digest) && (
              <div className="digest stack tight" role="group" aria-label={`News of ${arena.name}`}>
                {isOverview && (
                  <h3>
                    <Link href={to.arena(arena.name)}>{arena.name}</Link>
                  </h3>
                )}
                <ArenaDigest arena={arena} digest={digest} />
              </div>
            )
          }
        </Loaded>
      ))}
    </Card>
  );
}
