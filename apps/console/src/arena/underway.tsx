import { at, CALM_MS, Card, Empty, LIVE_MS, Loaded, to, useApi, useSeesScores } from '@heldout/console-kit';
import type { Arena, Page, Proposal } from '@heldout/contracts';
import { Link } from 'wouter';
import { ProposalTable } from './proposal-table';

function useProposals(
  { name, head }: Arena,
  status: string,
  limit: number,
  everyMs: number,
  isWanted = true,
) {
  const path = at`/v1/arenas/${name}/proposals?status=${status}&limit=${limit}`;
  return useApi<Page<Proposal>>(isWanted ? path : undefined, {
    everyMs,
    version: head.seq,
  });
}

/** A held verdict is in no list of receipts yet, and the next trial may be waiting for it. */
function useHeld(arena: Arena): Proposal[] {
  const mayMeetHolds = useSeesScores(arena) && arena.policy.feedback === 'verdict';
  const decided = useProposals(arena, 'decided', 20, CALM_MS, mayMeetHolds).data;
  return decided?.items.filter(({ heldUntil }) => heldUntil) ?? [];
}

/** A failed proposal is shown too, since it waits for someone to retry it. */
export function Underway({ arena }: { arena: Arena }) {
  const running = useProposals(arena, 'running', 64, LIVE_MS);
  const queued = useProposals(arena, 'queued', 5, CALM_MS).data;
  const failed = useProposals(arena, 'failed', 5, CALM_MS).data;
  const held = useHeld(arena);
  return (
    <Card title="On trial" aside={<Link href={to.proposals(arena.name)}>Every proposal</Link>}>
      <Loaded query={running}>
        {({ items }) => {
          const rows = [
            ...new Map(
              [...(failed?.items ?? []), ...(queued?.items ?? []), ...items, ...held].map((row) => [
                row.id,
                row,
              ]),
            ).values(),
          ].reverse();
          if (rows.length === 0) return <Empty>Nothing is on trial.</Empty>;
          return <ProposalTable label="Proposals without a signed verdict" rows={rows} />;
        }}
      </Loaded>
      {Object.entries({ queued, failed }).map(
        ([status, page]) =>
          page?.next && (
            <Link key={status} href={to.proposals(arena.name, { status })}>
              See every {status} proposal
            </Link>
          ),
      )}
    </Card>
  );
}
