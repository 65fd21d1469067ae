import { Badge, ChampionAtWork, decimal, Empty, signed, Table } from '@heldout/console-kit';
import { isCurved, type Pair } from './pairs';

interface Hypothesis {
  cause: string;
  effect: string;
  predictedSign: number;
  measuredEffect: number;
  verdict: string;
}

interface Props {
  arena: string;
  seed: string;
  pairs: Pair[];
}

export function Hypotheses({ arena, seed, pairs }: Props) {
  return (
    <ChampionAtWork arena={arena} seed={seed}>
      {(run) => <Fates run={run} pairs={pairs} />}
    </ChampionAtWork>
  );
}

function Fates({
  run: { metrics, trace },
  pairs,
}: {
  run: { metrics: Record<string, number>; trace?: unknown };
  pairs: Pair[];
}) {
  const { hypotheses = [] } = (trace ?? {}) as { hypotheses?: Hypothesis[] };
  const pairOf = ({ cause, effect }: Hypothesis) =>
    pairs.find((pair) => pair.cause === cause && pair.effect === effect)!;
  return (
    <>
      <p>
        It gets{' '}
        {Object.entries(metrics)
          .map(([name, value]) => `${name} ${decimal(value)}`)
          .join(', ')}
        .
      </p>
      {hypotheses.length === 0 ? (
        <Empty>It tested nothing.</Empty>
      ) : (
        <div className="tall">
          <Table
            label="Hypotheses, in the order that they were tested"
            rows={hypotheses}
            columns={[
              {
                head: 'Pair',
                cell: ({ cause, effect }, index) => (
                  <span className="unbroken">{`${index + 1}. ${cause} → ${effect}`}</span>
                ),
              },
              { head: 'Predicted', cell: ({ predictedSign }) => ['down', 'none', 'up'][predictedSign + 1] },
              {
                head: 'Measured',
                isNumber: true,
                cell: (tested) => signed(tested.measuredEffect) + (isCurved(pairOf(tested)) ? ' †' : ''),
              },
              { head: 'True', isNumber: true, cell: (tested) => signed(pairOf(tested).trueEffect) },
              { head: 'Fate', cell: ({ verdict }) => <Badge word={verdict} /> },
            ]}
          />
        </div>
      )}
      {hypotheses.map(pairOf).some(isCurved) && (
        <p className="quiet">
          † This relation is curved. The experiment set its cause to −1 and +1, away from the observed rows,
          and the true slope is taken among them. So the two do not compare.
        </p>
      )}
    </>
  );
}
