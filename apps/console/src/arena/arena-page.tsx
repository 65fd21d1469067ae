import {
  Action,
  ArenaHere,
  at,
  Card,
  count,
  decimal,
  download,
  Figures,
  LIVE_MS,
  Loaded,
  Page,
  ShortHash,
  to,
  useArena,
  useMay,
} from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import { views } from '@heldout/views';
import { Link } from 'wouter';
import { SinceCard } from '../digest/since-card';
import { FrontierCards } from '../frontier/frontier-card';
import { keepsFrontier } from '../frontier/use-frontier';
import { StrategyView } from '../parts/strategy-view';
import { policyInWords } from '../words/policy';
import { ClosedBanner } from './closed-banner';
import { Lineage } from './lineage';
import { ReceiptList } from './receipt-list';
import { SweepList } from './sweep-list';
import { Underway } from './underway';

export function ArenaPage({ name }: { name: string }) {
  const query = useArena(name, LIVE_MS);
  const mayPropose = useMay(name, 'propose');
  const mayPractise = useMay(name, 'practise');
  const actions = query.data && (
    <>
      {views.map(
        ({ ArenaActions }, index) => ArenaActions && <ArenaActions key={index} arena={query.data} />,
      )}
      <Link className="button" href={to.lineage(name)}>
        Lineage
      </Link>
      {!query.data.deterministic && (
        <Link className="button" href={to.claims(name)}>
          Claims
        </Link>
      )}
      <Action run={() => download(at`/v1/arenas/${name}/export`, `${name}.jsonl`)}>Export the ledger</Action>
      {(mayPropose || mayPractise) && (
        <Link className="button primary" href={to.propose(name)}>
          {mayPropose ? 'Propose' : 'Practise'}
        </Link>
      )}
    </>
  );
  return (
    <Page title={name} actions={actions}>
      <Loaded query={query}>
        {(arena) => (
          <ArenaHere value={name}>
            {arena.description && <p className="lead">{arena.description}</p>}
            <ClosedBanner arena={arena} />
            <SinceCard arenas={[arena]} />
            {keepsFrontier(arena) && <FrontierCards arena={arena} />}
            <Underway arena={arena} />
            <ReceiptList arena={arena} />
            {keepsFrontier(arena) ? (
              <div className="columns">
                <PolicyCard arena={arena} />
                <SweepList arena={arena.name} />
              </div>
            ) : (
              <div className="columns">
                <Lineage arena={arena} />
                <div className="stack">
                  <PolicyCard arena={arena} />
                  <Card title="Champion" aside={<ShortHash hash={arena.champion.id} />}>
                    <StrategyView strategy={arena.champion} />
                  </Card>
                  <SweepList arena={arena.name} />
                </div>
              </div>
            )}
          </ArenaHere>
        )}
      </Loaded>
    </Page>
  );
}

function PolicyCard({ arena }: { arena: Arena }) {
  const { trials, alphaLeft, nextAlpha, wear } = arena.budget;
  const alphas: [string, string][] = [
    ['Alpha left', alphaLeft === null ? 'no budget' : `${decimal(alphaLeft)} of ${arena.policy.alpha}`],
    ["Next trial's alpha", arena.policy.rule === 'fixed' ? 'none' : decimal(nextAlpha)],
  ];
  return (
    <Card title="Policy">
      <ul>
        {policyInWords(arena).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <Figures
        items={[
          ['Trials so far', count(trials)],
          ...(keepsFrontier(arena) && arena.deterministic ? [] : alphas),
        ]}
      />
      {wear && (
        <Figures
          items={[
            ['Trials on the private set', count(wear.trials)],
            ['Promotions on it', count(wear.promotions)],
          ]}
        />
      )}
    </Card>
  );
}
