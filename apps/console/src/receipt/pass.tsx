import { Action, at, queries, request, When } from '@heldout/console-kit';
import type { Receipt } from '@heldout/contracts';
import { useReceiptObstacles } from './obstacles';

/** What has become of a check that passed. */
export function PassNote({ receipt }: { receipt: Receipt }) {
  const { body, promotion } = receipt;
  if (body.verdict !== 'passed') return null;
  if (!promotion) return <Unpromoted id={receipt.id} />;
  return (
    <p>
      <bdi>{promotion.body.by.name}</bdi> made it the champion, <When at={promotion.at} />.
    </p>
  );
}

function Unpromoted({ id }: { id: string }) {
  const obstacle = useReceiptObstacles(id)?.promote;
  async function promote() {
    await request(at`/v1/receipts/${id}/promote`, { body: {} });
    await queries.invalidateQueries();
  }
  return (
    <>
      <p>
        A check leaves the champion. One that passed can be promoted while the champion, the evaluator and the
        cases are still those of its trial.
      </p>
      {obstacle && <p className="quiet">It cannot be promoted from here. {obstacle}</p>}
      {obstacle === null && (
        <div>
          <Action run={promote}>Promote</Action>
        </div>
      )}
    </>
  );
}
