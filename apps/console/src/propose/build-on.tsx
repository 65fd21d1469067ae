import { Link } from 'wouter';
import { useMayPropose } from '../api/queries';
import { to } from '../shell/addresses';

export function BuildOn({ arena, strategy }: { arena: string; strategy: string }) {
  if (!useMayPropose()) return null;
  return (
    <Link className="button primary" href={to.buildOn(arena, strategy)}>
      Build on this
    </Link>
  );
}
