import { Action, AskFirst, at, download, isUnderway, request, useOwns } from '@heldout/console-kit';
import type { Sweep } from '@heldout/contracts';
import { COST_OF_CANCELLING_A_SWEEP } from '@heldout/summaries';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

export function SweepActions({ sweep }: { sweep: Sweep }) {
  const { id, status, progress, ownerId } = sweep;
  const isOwn = useOwns(ownerId);
  const isPartial = status !== 'done';
  return (
    <>
      {isOwn && isUnderway(sweep) && (
        <AskFirst
          question="Cancel this sweep?"
          cost={COST_OF_CANCELLING_A_SWEEP}
          yes="Cancel the sweep"
          run={() => request(at`/v1/sweeps/${id}/cancel`, { body: {} })}
        >
          Cancel it
        </AskFirst>
      )}
      {progress.cases > 0 &&
        Object.entries(FORMATS).map(([ending, format]) => (
          <Action
            key={ending}
            run={() =>
              download(
                at`/v1/sweeps/${id}/export.${ending}`,
                `sweep-${id}${isPartial ? '-partial' : ''}.${ending}`,
              )
            }
          >
            Export {isPartial && 'partial '}
            {format}
          </Action>
        ))}
    </>
  );
}
