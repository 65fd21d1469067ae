import { Badge, Empty, When } from '@heldout/console-kit';
import type { Audit } from '@heldout/contracts';
import { computedStanding } from '@heldout/summaries';

const DEPTHS = {
  chain: 'It checked that the receipt is signed and chained. It did not check the scores or the verdict.',
  verdicts: 'It recomputed the verdict from the evidence.',
  scores: 'It ran every case again.',
};

export function Audits({ audits }: { audits: Audit[] }) {
  if (audits.length === 0) return <Empty>No auditor has spoken yet.</Empty>;
  return (
    <>
      {audits.map(({ hash, at, body, details }) => {
        const { computed, model } = details ?? body;
        return (
          <div key={hash} className="stack tight">
            <h3>
              <bdi>{body.by.name}</bdi>{' '}
              <span className="quiet">
                <When at={at} />
              </span>
            </h3>
            <p>
              Its checks: <Badge word={computedStanding(computed)} />{' '}
              {computed.depth && DEPTHS[computed.depth]} {computed.reason}
            </p>
            {computed.findings && (
              <ul>
                {computed.findings.map(({ message }, index) => (
                  <li key={index}>{message}</li>
                ))}
              </ul>
            )}
            <p>
              Its model
              {model.name && (
                <>
                  {' '}
                  (<bdi>{model.name}</bdi>)
                </>
              )}
              : <Badge word={model.outcome} /> {model.reason}
            </p>
          </div>
        );
      })}
      <p className="quiet">An auditor may dissent, but cannot change a verdict.</p>
    </>
  );
}
