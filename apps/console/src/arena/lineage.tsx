import {
  between,
  Card,
  counted,
  decimal,
  Loaded,
  Pager,
  ShortHash,
  to,
  useChoices,
  When,
} from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import { Link } from 'wouter';
import { changesInBrief } from '../words/changes';
import { useReigns } from './reigns';
import { ScoreChart } from './score-chart';

export function Lineage({ arena }: { arena: Arena }) {
  const [chosen] = useChoices();
  return (
    <Card title="Champions">
      <Loaded query={useReigns(arena, chosen.get('reigns'))}>
        {({ items, next }) => (
          <>
            <ScoreChart arena={arena} reigns={items} height={200} />
            <ol className="timeline">
              {items.map(({ seq, kind, receiptId, name, diff, strategy, score, at }) => (
                <li key={seq}>
                  {diff && receiptId ? (
                    <Link href={to.receipt(receiptId)}>{name ?? changesInBrief(diff)}</Link>
                  ) : kind === 'rollback' ? (
                    'Brought back by a rollback'
                  ) : (
                    'The first champion'
                  )}
                  <div className="quiet">
                    <ShortHash hash={strategy} /> · <When at={at} />
                    {score &&
                      ` · ${decimal(score.mean)} (${between(score)}) over ${counted(score.cases, 'case')}`}
                  </div>
                </li>
              ))}
            </ol>
            <Pager name="reigns" next={next} more="Earlier champions" first="Latest champions" />
          </>
        )}
      </Loaded>
    </Card>
  );
}
