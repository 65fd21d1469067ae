import type { WorldTruth, WorldView } from '@heldout/causal/schemas';
import {
  Action,
  at,
  Card,
  Choice,
  Loaded,
  Page,
  request,
  seedAfter,
  useApi,
  useChoices,
  WorldPicker,
} from '@heldout/console-kit';
import { useMemo } from 'react';
import { CorrelationGraph, TrueGraph } from './graphs';
import { Hypotheses } from './hypotheses';
import { isInverted, lessonOf, mostTelling, pairsOf, whyTheyDisagree } from './pairs';
import { Scatter } from './scatter';

const MOST_SEEDS_TRIED = 60;

const viewPath = (arena: string, seed: string) => at`/v1/arenas/${arena}/worlds/${seed}?rows=400`;
const truthPath = (arena: string, seed: string) => at`/v1/arenas/${arena}/worlds/${seed}/truth`;

export function WorldPage({ name }: { name: string }) {
  const [chosen, choose] = useChoices();
  const seed = chosen.get('seed') ?? '1';
  const view = useApi<WorldView>(viewPath(name, seed), { isFixed: true });
  const truth = useApi<WorldTruth>(truthPath(name, seed), { isFixed: true });
  const open = (next: string) => choose({ seed: next, cause: null, effect: null, run: null });

  async function findInverted() {
    for (let next = seedAfter(seed), tried = 0; tried < MOST_SEEDS_TRIED; next = seedAfter(next), tried++) {
      const [seen, real] = await Promise.all([
        request<WorldView>(viewPath(name, next)),
        request<WorldTruth>(truthPath(name, next)),
      ]);
      if (pairsOf(seen, real).some(isInverted)) {
        open(next);
        return;
      }
    }
    throw new Error(`None of the next ${MOST_SEEDS_TRIED} worlds has one.`);
  }

  const actions = (
    <>
      <WorldPicker seed={seed} open={open} />
      <Action run={findInverted}>Find an inverted sign</Action>
    </>
  );
  return (
    <Page title="World inspector" under={name} actions={actions}>
      <Loaded query={view}>
        {(seen) => <Loaded query={truth}>{(real) => <World arena={name} view={seen} truth={real} />}</Loaded>}
      </Loaded>
    </Page>
  );
}

function World({ arena, view, truth }: { arena: string; view: WorldView; truth: WorldTruth }) {
  const [chosen, choose] = useChoices();
  const pairs = useMemo(() => pairsOf(view, truth), [view, truth]);
  const pair =
    pairs.find(({ cause, effect }) => cause === chosen.get('cause') && effect === chosen.get('effect')) ??
    mostTelling(pairs);
  const { cause, effect } = pair;
  return (
    <>
      <p className="lead">
        A practice world
        {truth.slice && (
          <>
            {' '}
            of the slice <strong>{truth.slice}</strong>
          </>
        )}
        . No trial ever uses it.
      </p>
      <div className="columns">
        <Card title="What the agent sees">
          <CorrelationGraph view={view} />
        </Card>
        <Card title="What is true">
          <TrueGraph truth={truth} />
        </Card>
        <Card title="Looking against intervening">
          <div className="row">
            <Choice
              label="Cause"
              value={cause}
              options={view.variables}
              onChange={(next) => choose({ cause: next, effect: next === effect ? cause : effect })}
            />
            <Choice
              label="Effect"
              value={effect}
              options={view.variables.filter((other) => other !== cause)}
              onChange={(next) => choose({ cause, effect: next })}
            />
          </div>
          <p>
            <strong>{lessonOf(pair)}</strong> {whyTheyDisagree(pair, truth)}
          </p>
          <Scatter view={view} pair={pair} />
        </Card>
        <Card title="The champion's hypotheses">
          <Hypotheses arena={arena} seed={view.seed} pairs={pairs} />
        </Card>
      </div>
    </>
  );
}
