import { Artifacts, Card, Empty, ShortHash, to } from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import { Link } from 'wouter';
import { BuildOn } from '../propose/build-on';
import { Changes } from '../receipt/changes';
import { Predictions } from '../receipt/hypothesis';
import { ScoreChanges } from '../receipt/score-changes';
import { StandingBadge, UndoneNote, useReceipt } from '../receipt/standing';
import { type Branch, nodeName } from './tree';

/** One node, and the edge that leads to it. */
export function Step({ arena, branch }: { arena: Arena; branch: Branch }) {
  const { node, mutation, parent, inspirations } = branch;
  const receipt = useReceipt(node.receiptId).data;
  const linkTo = (other: Branch) => (
    <Link href={to.lineage(arena.name, other.node.seq)}>{nodeName(other.node)}</Link>
  );
  return (
    <Card title={nodeName(node)} aside={receipt && <StandingBadge receipt={receipt} />}>
      {receipt && <UndoneNote receipt={receipt} />}
      {mutation && (
        <p>
          Trial {node.iteration}, from {parent ? linkTo(parent) : <ShortHash hash={mutation.from} />}, by{' '}
          <bdi>{node.proposer}</bdi>.{' '}
          {mutation.axis && (
            <>
              Axis: <bdi>{mutation.axis}</bdi>.
            </>
          )}
        </p>
      )}
      {inspirations.map((other) => (
        <p key={other.node.seq}>Inspired by {linkTo(other)}.</p>
      ))}
      {mutation && <Changes diff={mutation.diff} from={mutation.from} to={mutation.to} before="Parent" />}
      {node.scores ? (
        <ScoreChanges metrics={arena.metrics} scores={node.scores} changes={mutation?.changes} />
      ) : (
        node.receiptId && (
          <Empty>
            {node.verdict === 'crashed'
              ? 'It crashed, and has no scores.'
              : 'Its scores are hidden from this token.'}
          </Empty>
        )
      )}
      {mutation && <Predictions predictions={mutation.predictions} />}
      <div className="row">
        {node.receiptId && (
          <Link className="button" href={to.receipt(node.receiptId)}>
            Open the receipt
          </Link>
        )}
        <BuildOn arena={arena.name} strategy={node.strategy} />
      </div>
      {node.artifacts.length > 0 && <Artifacts artifacts={node.artifacts} />}
    </Card>
  );
}
