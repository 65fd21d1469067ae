import { at, type DomainView } from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import { Link } from 'wouter';
import { LawsPage } from './laws-page';

export const lawView: DomainView = {
  pages: { '/console/arenas/:name/laws': ({ name }) => <LawsPage name={name!} /> },
  ArenaActions: InspectLaws,
};

function InspectLaws({ arena }: { arena: Arena }) {
  if (arena.worldKind !== 'hidden-laws') return null;
  return (
    <Link className="button" href={at`/console/arenas/${arena.name}/laws?seed=1`}>
      Inspect a world
    </Link>
  );
}
