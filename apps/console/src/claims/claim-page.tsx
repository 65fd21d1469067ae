import {
  at,
  Badge,
  CALM_MS,
  Card,
  decimal,
  Facts,
  inWords,
  Loaded,
  Page,
  to,
  toneOf,
  useApi,
  When,
  whileUnderway,
} from '@heldout/console-kit';
import type { Claim, Receipt } from '@heldout/contracts';
import { Link } from 'wouter';
import { Changes } from '../receipt/changes';
import { GuaranteeNote } from '../receipt/guarantee';
import { DesignCard, EarlierCard, ForecastsCard, ObjectionsCard, StepsCard } from './claim-cards';
import { Intervals } from './intervals';
import { ReplicateClaim } from './replicate';
import { stateInWords, titleOf } from './words';

export function ClaimPage({ id }: { id: string }) {
  // An objection can come at any time.
  const query = useApi<Claim>(at`/v1/claims/${id}`, { everyMs: (claim) => whileUnderway(claim) || CALM_MS });
  const actions = query.data && (
    <>
      <Link className="button" href={to.claims(query.data.arena)}>
        All claims
      </Link>
      <ReplicateClaim claim={query.data} />
    </>
  );
  return (
    <Page title={query.data ? titleOf(query.data) : 'Claim'} under={query.data?.arena} actions={actions}>
      <Loaded query={query}>{(claim) => <ClaimView claim={claim} />}</Loaded>
    </Page>
  );
}

function ClaimView({ claim }: { claim: Claim }) {
  const { status, verdict, review, analysis, question, sides, replicates, proposalId } = claim;
  const receipt = useApi<Receipt>(claim.trial ? at`/v1/receipts/${claim.trial.entry}` : undefined, {
    isFixed: true,
  }).data;
  const word = verdict ?? status;
  return (
    <>
      <div className={`card banner ${toneOf(review?.standing === 'held' ? 'held' : word)}`}>
        <p role="status">
          <Badge word={word} /> {review && <Badge word={review.standing} />}
        </p>
        <p className="sentence">{analysis?.summary ?? stateInWords(claim)}</p>
        {review && (
          <p>
            Confidence in this verdict: <strong>{review.confidence.level}</strong>. {review.grounds}
          </p>
        )}
        {receipt && <GuaranteeNote receipt={receipt} />}
        <p className="quiet">
          Claimed by <bdi>{claim.by.name}</bdi>, <When at={claim.createdAt} />.{' '}
          {analysis && status !== 'decided' && stateInWords(claim)}{' '}
          {replicates && <Link href={to.receipt(replicates)}>It tries a promotion again.</Link>}{' '}
          {proposalId && ['running', 'failed'].includes(status) && (
            <Link href={to.proposal(proposalId)}>See its trial.</Link>
          )}
        </p>
      </div>
      <div className="columns">
        <Card title="The effect">
          <Intervals claim={claim} />
        </Card>
        <Card title="What was claimed">
          <Facts
            items={[
              ['Claim', claim.statement],
              ['Refuted if', claim.refutation],
              [
                'Question',
                `${inWords(question.metric)} ${question.direction} by more than ${decimal(question.smallestEffect)}`,
              ],
            ]}
          />
          <Changes
            diff={claim.diff}
            from={sides.control ?? sides.treatment}
            to={sides.treatment}
            before="Control"
            after="Treatment"
          />
        </Card>
      </div>
      <div className="columns">
        <DesignCard claim={claim} />
        <ObjectionsCard claim={claim} />
        <ForecastsCard claim={claim} />
        <EarlierCard claim={claim} />
      </div>
      <StepsCard claim={claim} />
    </>
  );
}
