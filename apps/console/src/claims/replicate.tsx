import { AskFirst, at, queries, request, to, useArena, useMay } from '@heldout/console-kit';
import { type Claim, LIMITS, type Receipt } from '@heldout/contracts';
import { costOfReplicating } from '@heldout/summaries';
import canonicalize from 'canonicalize';
import { useLocation } from 'wouter';
import { useReceiptObstacles } from '../receipt/obstacles';

function Replicate({
  arena: name,
  question,
  run,
}: {
  arena: string;
  question: string;
  run: () => Promise<unknown>;
}) {
  const arena = useArena(name).data;
  if (!arena) return null;
  return (
    <AskFirst question={question} cost={costOfReplicating(arena)} yes="Run the replication" run={run}>
      Replicate
    </AskFirst>
  );
}

export function ReplicatePromotion({ receipt: { id, arena, undone } }: { receipt: Receipt }) {
  const [, navigate] = useLocation();
  const replicate = async () =>
    navigate(to.claim((await request<Claim>(at`/v1/receipts/${id}/replication`, { body: {} })).id));
  return (
    useReceiptObstacles(id)?.replicate === null && (
      <Replicate
        arena={arena}
        question={undone ? 'Replicate this, though it was rolled back?' : 'Replicate this promotion?'}
        run={replicate}
      />
    )
  );
}

export function ReplicateClaim({ claim: { id, arena, status, config, replications } }: { claim: Claim }) {
  const hasItsConfig = canonicalize(useArena(arena).data?.config) === canonicalize(config);
  const hasRoom = 1 + replications.length < LIMITS.replications;
  async function replicate() {
    await request(at`/v1/claims/${id}/replication`, { body: {} });
    await queries.invalidateQueries();
  }
  return (
    useMay(arena, 'replicate') &&
    status === 'decided' &&
    hasItsConfig &&
    hasRoom && <Replicate arena={arena} question="Replicate this claim?" run={replicate} />
  );
}
