import {
  Action,
  at,
  Badge,
  CALM_MS,
  Card,
  Facts,
  isUnderway,
  Loaded,
  Page,
  Progress,
  request,
  ShortHash,
  to,
  toneOf,
  useApi,
  useMe,
  When,
  whileUnderway,
} from '@heldout/console-kit';
import type { Proposal } from '@heldout/contracts';
import { Link } from 'wouter';
import { CommitNote } from '../parts/commit-note';
import { StrategyView } from '../parts/strategy-view';
import { shown } from '../words/changes';
import { verdictAsKnown } from '../words/verdict';
import { WhyWaiting } from './why-waiting';

export function ProposalPage({ id }: { id: string }) {
  const query = useApi<Proposal>(at`/v1/proposals/${id}`, {
    everyMs: (proposal) => (proposal.heldUntil ? CALM_MS : whileUnderway(proposal)),
  });
  const me = useMe().data;
  const act = (action: string) => () =>
    request(at`/v1/proposals/${id}/${action}`, { body: {} }).then(() => query.refetch());
  return (
    <Page title={query.data?.name ?? 'Proposal'} under={query.data?.arena}>
      <Loaded query={query}>
        {(proposal) => {
          const { status, verdict, reason, cause, receiptId, proposer, hypothesis, abandonments } = proposal;
          const word = verdictAsKnown(verdict ?? status, reason !== null);
          const isOwn = me?.role === 'admin' || me?.id === proposer.id;
          return (
            <>
              <div className={`card banner ${toneOf(word)}`}>
                <p role="status">
                  <Badge word={word} /> {reason ?? cause}
                </p>
                {status === 'running' && <Progress {...proposal.progress} />}
                <WhyWaiting proposal={proposal} />
                {abandonments > 0 && isUnderway(proposal) && (
                  <p>The champion or the config changed, so its trial began again.</p>
                )}
                <div className="row">
                  {receiptId && (
                    <Link className="button primary" href={to.receipt(receiptId)}>
                      Open the receipt
                    </Link>
                  )}
                  {isOwn && status === 'failed' && <Action run={act('retry')}>Retry</Action>}
                  {isOwn && (isUnderway(proposal) || status === 'failed') && (
                    <Action run={act('cancel')}>Cancel it</Action>
                  )}
                </div>
                <p className="quiet">
                  Proposed by <bdi>{proposer.name}</bdi>, <When at={proposal.createdAt} />.
                </p>
              </div>
              <Card title="Challenger" aside={<ShortHash hash={proposal.strategy.id} />}>
                {hypothesis && (
                  <Facts items={Object.entries(hypothesis).map(([name, value]) => [name, shown(value)])} />
                )}
                <CommitNote commit={proposal.commit} />
                <StrategyView strategy={proposal.strategy} />
              </Card>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
