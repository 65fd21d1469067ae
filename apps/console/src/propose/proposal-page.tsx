import {
  Action,
  AskFirst,
  at,
  Badge,
  CALM_MS,
  Card,
  Facts,
  isUnderway,
  Loaded,
  Page,
  Progress,
  queries,
  request,
  ShortHash,
  to,
  toneOf,
  useApi,
  useArena,
  useMay,
  useOwns,
  When,
  whileUnderway,
} from '@heldout/console-kit';
import type { Proposal } from '@heldout/contracts';
import { costOfCancelling, costOfRetrying } from '@heldout/summaries';
import { Link } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import { CommitNote } from '../parts/commit-note';
import { StrategyView } from '../parts/strategy-view';
import { standingOf, UndoneNote, useReceipt } from '../receipt/standing';
import { shown } from '../words/changes';
import { reasonInWords, verdictAsKnown } from '../words/verdict';
import { WhyWaiting } from './why-waiting';

/** What the gate answered to the form, which no later reading of the proposal has. */
export interface Reception {
  isRepeat: boolean;
  warnings: string[];
}

export function ProposalPage({ id }: { id: string }) {
  // A failed one can be retried or cancelled from elsewhere.
  const query = useApi<Proposal>(at`/v1/proposals/${id}`, {
    everyMs: (proposal) => whileUnderway(proposal) || CALM_MS,
  });
  return (
    <Page title={query.data?.name ?? 'Proposal'} under={query.data?.arena}>
      <ReceptionNote />
      <Loaded query={query}>
        {(proposal) => (
          <>
            <State proposal={proposal} />
            <Card title="Challenger" aside={<ShortHash hash={proposal.strategy.id} />}>
              {proposal.hypothesis && (
                <Facts
                  items={Object.entries(proposal.hypothesis).map(([name, value]) => [name, shown(value)])}
                />
              )}
              <CommitNote commit={proposal.commit} />
              <StrategyView strategy={proposal.strategy} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ReceptionNote() {
  const { isRepeat = false, warnings = [] } = useHistoryState<Reception | null>() ?? {};
  if (!isRepeat && warnings.length === 0) return null;
  return (
    <div className="card banner unsure" role="alert">
      {isRepeat && (
        <p>
          <strong>This challenger was proposed before, so no new trial was started.</strong> Below is the
          earlier proposal. Your draft is still in the form.
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </div>
  );
}

function State({ proposal }: { proposal: Proposal }) {
  const { status, verdict, reason, cause, receiptId, proposer, abandonments } = proposal;
  const receipt = useReceipt(receiptId).data;
  const word = receipt ? standingOf(receipt) : verdictAsKnown(verdict ?? status, reason !== null);
  return (
    <div className={`card banner ${toneOf(word)}`}>
      <p role="status">
        <Badge word={word} /> {reason === null ? cause : reasonInWords(reason)}
      </p>
      {receipt && <UndoneNote receipt={receipt} />}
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
        <OwnersActions proposal={proposal} />
      </div>
      <p className="quiet">
        Proposed by <bdi>{proposer.name}</bdi>, <When at={proposal.createdAt} />.
      </p>
    </div>
  );
}

function OwnersActions({ proposal }: { proposal: Proposal }) {
  const { id, status, proposer } = proposal;
  const arena = useArena(proposal.arena).data;
  const act = (action: string) => async () => {
    await request(at`/v1/proposals/${id}/${action}`, { body: {} });
    await queries.invalidateQueries();
  };
  const mayBegin = useMay(proposal.arena, 'propose');
  if (!useOwns(proposer.id) || !arena || arena.archivedAt) return null;
  const retrying = costOfRetrying(proposal, arena);
  return (
    <>
      {status === 'failed' && retrying === undefined && <Action run={act('retry')}>Retry</Action>}
      {status === 'failed' && retrying !== undefined && mayBegin && (
        <AskFirst question="Retry this proposal?" cost={retrying} yes="Begin a new trial" run={act('retry')}>
          Retry
        </AskFirst>
      )}
      {(isUnderway(proposal) || status === 'failed') && (
        <AskFirst
          question="Cancel this proposal?"
          cost={costOfCancelling(proposal, arena)}
          yes="Cancel the proposal"
          run={act('cancel')}
        >
          Cancel it
        </AskFirst>
      )}
    </>
  );
}
