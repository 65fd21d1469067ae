import type { Arena } from '@heldout/contracts';
import { Link } from 'wouter';
import { Pager, ShortHash, When } from '../parts/bits';
import { Loaded } from '../parts/loaded';
import { Card } from '../parts/page';
import { to, useChoices } from '../shell/addresses';
import { changesInBrief } from '../words/changes';
import { counted, withError } from '../words/numbers';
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
              {items.map(({ seq, kind, entry, name, diff, strategy, score, at }) => (
                <li key={seq}>
                  {diff ? (
                    <Link href={to.receipt(entry)}>{name ?? changesInBrief(diff)}</Link>
                  ) : kind === 'rollback' ? (
                    'Rolled back'
                  ) : (
                    'The first champion'
                  )}
                  <div className="quiet">
                    <ShortHash hash={strategy} /> · <When at={at} />
                    {score &&
                      ` · ${withError(score.mean, score.standardError)} over ${counted(score.cases, 'case')}`}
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
