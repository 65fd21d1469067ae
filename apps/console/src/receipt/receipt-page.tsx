import type { Entry, Evidence, Receipt, RegistrationBody } from '@heldout/contracts';
import { Link } from 'wouter';
import { CALM_MS, useApi } from '../api/queries';
import { at } from '../api/request';
import { Badge, toneOf } from '../parts/badge';
import { Facts, When } from '../parts/bits';
import { Empty, Loaded } from '../parts/loaded';
import { Card, Page } from '../parts/page';
import { to } from '../shell/addresses';
import { shown } from '../words/changes';
import { counted } from '../words/numbers';
import { verdictInWords } from '../words/verdict';
import { Audits } from './audits';
import { Changes } from './changes';
import { CourseChart } from './course-chart';
import { SideBySide } from './side-by-side';
import { Verification } from './verification';

export function ReceiptPage({ id }: { id: string }) {
  // Audits come after the verdict.
  const receipt = useApi<Receipt>(at`/v1/receipts/${id}`, { everyMs: CALM_MS });
  const registration = useApi<Entry>(at`/v1/receipts/${id}/registration`, { isFixed: true });
  return (
    <Page title={receipt.data?.proposal?.name ?? `Receipt ${id.slice(0, 10)}`} under={receipt.data?.arena}>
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
  const { body, details } = receipt;
  const plan = registration.body as RegistrationBody;
  const evidence = useApi<Evidence>(details && at`/v1/receipts/${id}/evidence`, { isFixed: true });
  const hidden = <Empty>This arena hides its scores from this token.</Empty>;
  return (
    <>
      <div className={`card banner ${toneOf(body.verdict)}`}>
        <Badge word={body.verdict} />
        <p className="sentence">{verdictInWords(receipt, plan)}</p>
        <p className="quiet">
          Trial {plan.trialNumber}, <Link href={to.proposal(body.proposalId)}>proposed</Link> by{' '}
          <bdi>{plan.by.name}</bdi>, decided <When at={receipt.at} />.
          {body.guarantee?.cases === 'reused' &&
            ` Its private cases had been used in ${counted(body.guarantee.earlierTrials, 'earlier trial')}.`}
        </p>
      </div>
      <div className="columns">
        <Card title="The gain, case by case">
          {details ? (
            <Loaded query={evidence}>{(cases) => <CourseChart plan={plan} evidence={cases} />}</Loaded>
          ) : (
            hidden
          )}
        </Card>
        <Card title="Side by side">
          {details ? (
            <Loaded query={evidence}>{(cases) => <SideBySide plan={plan} evidence={cases} />}</Loaded>
          ) : (
            hidden
          )}
        </Card>
      </div>
      <Card title="What changed">
        {plan.hypothesis && (
          <Facts items={Object.entries(plan.hypothesis).map(([name, value]) => [name, shown(value)])} />
        )}
        <Changes diff={body.diff} sides={body.sides} />
      </Card>
      <div className="columns">
        <Card title="The auditor's opinion">
          <Audits audits={receipt.audits} />
        </Card>
        <Card title="Check it yourself">
          <Verification id={id} receipt={receipt} registration={registration} evidence={evidence.data} />
        </Card>
      </div>
    </>
  );
}
