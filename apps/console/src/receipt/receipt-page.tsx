import {
  Artifacts,
  at,
  Badge,
  Card,
  Empty,
  Loaded,
  Page,
  to,
  toneOf,
  useApi,
  When,
} from '@heldout/console-kit';
import {
  beatChampion,
  contends,
  type Entry,
  type Evidence,
  type Receipt,
  type RegistrationBody,
} from '@heldout/contracts';
import { asCounted } from '@heldout/decision';
import { Link, Redirect } from 'wouter';
import { TrialCases } from '../cases/trial-cases';
import { ReplicatePromotion } from '../claims/replicate';
import { CommitNote } from '../parts/commit-note';
import { BuildOn } from '../propose/build-on';
import { placeInWords } from '../words/frontier';
import { verdictInWords, verdictOf } from '../words/verdict';
import { Audits } from './audits';
import { CapsCard } from './caps';
import { Changes } from './changes';
import { CourseChart } from './course-chart';
import { FaultsCard } from './faults';
import { GuaranteeNote } from './guarantee';
import { HeldNote, mayHaveMoved, MovedNote } from './held';
import { HowScoredCard } from './how-scored';
import { HypothesisCard } from './hypothesis';
import { PassNote } from './pass';
import { Placing } from './placing';
import { SideBySide } from './side-by-side';
import { StandingBadge, standingOf, UndoneNote, useReceipt } from './standing';
import { Unverifiable, Verification } from './verification';

export function ReceiptPage({ id }: { id: string }) {
  const receipt = useReceipt(id);
  const registration = useApi<Entry>(at`/v1/receipts/${id}/registration`, { isFixed: true });
  // A receipt is verified against the id in the address, so that must be whole.
  const wholeId = receipt.data?.id ?? id;
  if (wholeId !== id && wholeId.startsWith(id.toLowerCase()))
    return <Redirect to={to.receipt(wholeId)} replace />;
  const actions = receipt.data && contends(receipt.data.body.purpose) && (
    <>
      {beatChampion(receipt.data.body.verdict) && <ReplicatePromotion receipt={receipt.data} />}
      {!receipt.data.heldUntil && (
        <Link className="button" href={to.lineage(receipt.data.arena, receipt.data.seq)}>
          See its lineage
        </Link>
      )}
      <BuildOn arena={receipt.data.arena} strategy={receipt.data.body.sides['challenger']!} />
    </>
  );
  return (
    <Page
      title={receipt.data?.proposal?.name ?? `Receipt ${id.slice(0, 10)}`}
      under={receipt.data?.arena}
      actions={actions}
    >
      <Loaded query={receipt}>
        {(loaded) => (
          <Loaded query={registration}>
            {(entry) => <ReceiptView id={id} receipt={loaded} registration={entry} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function ReceiptView({ id, receipt, registration }: { id: string; receipt: Receipt; registration: Entry }) {
  const { body, details, heldUntil } = receipt;
  const verdict = verdictOf(receipt);
  const plan = registration.body as RegistrationBody;
  const evidence = useApi<Evidence>(details && at`/v1/receipts/${id}/evidence`, { isFixed: true });
  const trust = (
    <div className="columns">
      <Card title="The auditor's opinion">
        <Audits audits={receipt.audits} />
      </Card>
      <Card title="Check it yourself">
        {heldUntil ? (
          <Empty>There is no signature to check until the hold ends.</Empty>
        ) : mayHaveMoved(receipt, id, plan.policy.feedback) ? (
          <MovedNote receipt={receipt} />
        ) : details && evidence.error && !evidence.data ? (
          <Unverifiable error={evidence.error} retry={() => void evidence.refetch()} />
        ) : details ? (
          <Loaded query={evidence}>
            {(cases) => (
              <Verification id={id} receipt={receipt} registration={registration} evidence={cases} />
            )}
          </Loaded>
        ) : (
          <Verification id={id} receipt={receipt} registration={registration} evidence={undefined} />
        )}
      </Card>
    </div>
  );
  const notesOnScores = (
    <>
      <HowScoredCard receipt={receipt} />
      {details?.caps && <CapsCard caps={details.caps} means={details.means} />}
      {details?.faults && <FaultsCard faults={details.faults} />}
    </>
  );
  if (body.claim) {
    return (
      <>
        <div className={`card banner ${toneOf(verdict)}`}>
          <Badge word={verdict} />
          <p className="sentence">
            This is {body.purpose === 'replication' ? 'a replication' : 'the trial'} of{' '}
            <Link href={to.claim(body.claim)}>a claim</Link>, whose page has its effect and its review.
          </p>
          {heldUntil && <HeldNote until={heldUntil} />}
          <GuaranteeNote receipt={receipt} />
        </div>
        {notesOnScores}
        {trust}
      </>
    );
  }
  const isPlacing = body.purpose === 'frontier';
  const challenger = body.sides['challenger']!;
  const hidden = <Empty>This arena hides its scores from this token.</Empty>;
  return (
    <>
      <div className={`card banner ${toneOf(standingOf(receipt))}`}>
        <StandingBadge receipt={receipt} />
        <UndoneNote receipt={receipt} />
        <p className="sentence">
          {isPlacing ? placeInWords(receipt, !!plan.deterministic) : verdictInWords(receipt, plan)}
        </p>
        {heldUntil && <HeldNote until={heldUntil} />}
        <PassNote receipt={receipt} />
        <GuaranteeNote receipt={receipt} />
        <p className="quiet">
          Trial {plan.trialNumber}, <Link href={to.proposal(body.proposalId)}>proposed</Link> by{' '}
          <bdi>{plan.by.name}</bdi>, decided <When at={receipt.at} />.
        </p>
      </div>
      {isPlacing ? (
        <div className="columns">
          <Placing receipt={receipt} plan={plan} />
          {!!details?.artifacts?.length && (
            <Card title="Artifacts">
              <Artifacts artifacts={details.artifacts} />
            </Card>
          )}
        </div>
      ) : (
        <div className="columns">
          <Card title="The gain, as the cases came in">
            {details ? (
              <Loaded query={evidence}>
                {(cases) => <CourseChart plan={plan} evidence={asCounted(cases, details.faults)} />}
              </Loaded>
            ) : (
              hidden
            )}
          </Card>
          <Card title="Side by side">
            {details ? (
              <Loaded query={evidence}>
                {(cases) => <SideBySide plan={plan} evidence={asCounted(cases, details.faults)} />}
              </Loaded>
            ) : (
              hidden
            )}
          </Card>
        </div>
      )}
      {!isPlacing && details && evidence.data && (
        <TrialCases receiptId={id} plan={plan} evidence={asCounted(evidence.data, details.faults)} />
      )}
      {notesOnScores}
      <div className="columns">
        <HypothesisCard plan={plan} details={details} />
        <Card title="What changed">
          <CommitNote commit={body.commit} />
          <Changes
            diff={body.diff}
            from={body.sides['champion'] ?? plan.parent ?? challenger}
            to={challenger}
            before={isPlacing ? 'Parent' : 'Champion'}
          />
        </Card>
      </div>
      {trust}
    </>
  );
}
