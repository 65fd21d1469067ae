import type { Demonstration, Page, Scores, Sweep, SweepCase } from '@heldout/contracts';
import type { ReactNode } from 'react';
import { useChoices } from '../addresses';
import { isUnderway, useApi, useMay, whileUnderway } from '../api/queries';
import { ApiError, at, request } from '../api/request';
import { Action, Empty, Loaded, Loading } from './loaded';

interface Props {
  arena: string;
  seed: string;
  children: (run: { metrics: Scores; trace?: unknown }) => ReactNode;
}

/** Runs the champion on the practice world of a seed. */
export function ChampionAtWork(props: Props) {
  const demonstration = useApi<Demonstration>(
    at`/v1/arenas/${props.arena}/worlds/${props.seed}/demonstration`,
  );
  if (demonstration.error instanceof ApiError && demonstration.error.problem.code === 'WRONG_STATE')
    return <OnAWorker {...props} />;
  return <Loaded query={demonstration}>{props.children}</Loaded>;
}

/** The gate runs no code. A sweep's first case is this same world. */
function OnAWorker({ arena, seed, children }: Props) {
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
              first ? children(Object.values(first.sides)[0]!) : <Empty>{state.cause}</Empty>
            }
          </Loaded>
        )
      }
    </Loaded>
  );
}
