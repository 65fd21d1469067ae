import type { Arena, ArenaStats } from '@heldout/contracts';
import { Link } from 'wouter';
import { useApi } from '../api/queries';
import { at } from '../api/request';
import { keepsFrontier } from '../frontier/use-frontier';
import { Badge } from '../parts/badge';
import { Figures } from '../parts/bits';
import { Loaded } from '../parts/loaded';
import { to } from '../shell/addresses';
import { count } from '../words/numbers';

export const useStats = ({ name, head }: Arena) =>
  useApi<ArenaStats>(at`/v1/arenas/${name}/stats`, { version: head.seq });

const PLACES = ['frontier', 'dominated', 'infeasible', 'crashed'];

/** A frontier arena shows its own four, and any other only once it has been given. */
export function verdictsOf(arena: Arena, verdicts: Record<string, number>): [string, number][] {
  if (!keepsFrontier(arena)) return Object.entries(verdicts);
  return [
    ...PLACES.map((place): [string, number] => [place, verdicts[place] ?? 0]),
    ...Object.entries(verdicts).filter(([verdict, total]) => total > 0 && !PLACES.includes(verdict)),
  ];
}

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
          items={verdictsOf(arena, verdicts).map(([verdict, total]) => [
            <Badge word={verdict} />,
            linkTo(verdict, total),
          ])}
        />
      )}
    </Loaded>
  );
}
