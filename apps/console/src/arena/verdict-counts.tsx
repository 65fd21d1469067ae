import type { Arena, ArenaStats } from '@heldout/contracts';
import { Link } from 'wouter';
import { useApi } from '../api/queries';
import { at } from '../api/request';
import { Badge } from '../parts/badge';
import { Figures } from '../parts/bits';
import { Loaded } from '../parts/loaded';
import { to } from '../shell/addresses';
import { count } from '../words/numbers';

export const useStats = ({ name, head }: Arena) =>
  useApi<ArenaStats>(at`/v1/arenas/${name}/stats`, { version: head.seq });

export function VerdictCounts({ arena }: { arena: Arena }) {
  const linkTo = (verdict: string, total: number) => (
    <Link href={to.arena(arena.name) + at`?show=${verdict}`} aria-label={`${total} ${verdict}`}>
      {count(total)}
    </Link>
  );
  return (
    <Loaded query={useStats(arena)}>
      {({ verdicts }) => (
        <Figures
          items={Object.entries(verdicts).map(([verdict, total]) => [
            <Badge word={verdict} />,
            linkTo(verdict, total),
          ])}
        />
      )}
    </Loaded>
  );
}
