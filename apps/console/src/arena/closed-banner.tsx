import { counted, When } from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';

/** Why an arena takes no trials, where an admin must act before it does. */
export function ClosedBanner({ arena: { name, archivedAt, budget } }: { arena: Arena }) {
  if (archivedAt)
    return (
      <p className="card banner unsure" role="status">
        <strong>This arena is archived.</strong>
        <span>
          It has taken no proposals and no practice since <When at={archivedAt} />. An admin can open it again
          with <code>heldout arenas unarchive {name}</code>.
        </span>
      </p>
    );
  if (budget.trialsLeft !== 0) return null;
  return (
    <p className="card banner unsure" role="status">
      <strong>The private set is retired.</strong>
      <span>
        It has had {counted(budget.wear?.trials ?? 0, 'trial')}, and takes no more. An admin can load a new
        one with <code>heldout apply</code>.
      </span>
    </p>
  );
}
