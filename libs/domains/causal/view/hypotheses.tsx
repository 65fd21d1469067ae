import {
  Action,
  ApiError,
  at,
  Badge,
  decimal,
  Empty,
  isUnderway,
  Loaded,
  Loading,
  request,
  signed,
  Table,
  useApi,
  useChoices,
  useMay,
  whileUnderway,
} from '@heldout/console-kit';
import type { Demonstration, Page, Sweep, SweepCase } from '@heldout/contracts';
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

export function Hypotheses(props: Props) {
  const demonstration = useApi<Demonstration>(
    at`/v1/arenas/${props.arena}/worlds/${props.seed}/demonstration`,
  );
  if (demonstration.error instanceof ApiError && demonstration.error.problem.code === 'WRONG_STATE')
    return <OnAWorker {...props} />;
  return <Loaded query={demonstration}>{(run) => <Fates run={run} pairs={props.pairs} />}</Loaded>;
}

/** The gate runs no code. A sweep's first case is this same world. */
function OnAWorker({ arena, seed, pairs }: Props) {
  const [chosen, choose] = useChoices();
  const id = chosen.get('run');
  const sweep = useApi<Sweep>(id ? at`/v1/sweeps/${id}` : undefined, { everyMs: whileUnderway });
  const cases = useApi<Page<SweepCase>>(
    sweep.data && !isUnderway(sweep.data) ? at`/v1/sweeps/${sweep.data.id}/cases` : undefined,
  );
  const mayPropose = useMay(arena, 'practise');
  const start = async () =>
    choose({
      run: (await request<Sweep>(at`/v1/arenas/${arena}/sweeps`, { body: { cases: 1, seed, traces: true } }))
        .id,
    });

  if (!id) {
    return (
      <>
        <Empty>
          The champion is code, so it takes a worker{mayPropose ? '' : ', and a proposer’s token,'} to run it
          here.
        </Empty>
        {mayPropose && (
          <div>
            <Action run={start}>Run the champion on this world</Action>
          </div>
        )}
      </>
    );
  }
  return (
    <Loaded query={sweep}>
      {(state) =>
        isUnderway(state) ? (
          <Loading />
        ) : (
          <Loaded query={cases}>
            {({ items: [first] }) =>
              first ? (
                <Fates run={Object.values(first.sides)[0]!} pairs={pairs} />
              ) : (
                <Empty>{state.cause}</Empty>
              )
            }
          </Loaded>
        )
      }
    </Loaded>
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
