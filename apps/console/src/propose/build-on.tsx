import { to, useMay } from '@heldout/console-kit';
import { Link } from 'wouter';

export function BuildOn({ arena, strategy }: { arena: string; strategy: string }) {
  if (!useMay(arena, 'propose')) return null;
  return (
    <Link className="button primary" href={to.buildOn(arena, strategy)}>
      Build on this
    </Link>
  );
}
