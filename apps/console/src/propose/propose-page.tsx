import {
  ApiError,
  at,
  CALM_MS,
  Card,
  count,
  Empty,
  Fault,
  Loaded,
  Page,
  ShortHash,
  useApi,
  useArena,
  useChoices,
  useObstacles,
} from '@heldout/console-kit';
import type { Arena, ArenaObstacles, StoredStrategy } from '@heldout/contracts';
import { useEffect, useRef, useState } from 'react';
import { keepsFrontier } from '../frontier/use-frontier';
import { SweepInBrief } from '../sweep/sweep-page';
import { type Draft, knobsOf, partOf } from './draft';
import { Complaint, Field } from './field';
import { FileFields } from './file-fields';
import { HypothesisFields } from './hypothesis-fields';
import { KnobField } from './knob-field';
import { fingerprintOf, mostTracedCases } from './practice';
import { useDraft } from './use-draft';
import { useSending } from './use-sending';

export function ProposePage({ name }: { name: string }) {
  const arena = useArena(name, CALM_MS);
  const obstacles = useObstacles(name);
  const from = useChoices()[0].get('from');
  const parent = useApi<StoredStrategy>(from ? at`/v1/strategies/${from}` : undefined, { isFixed: true });
  const formFor = (loaded: Arena, refused: ArenaObstacles) => {
    if (refused.propose !== null && refused.practise !== null) return <Empty>{refused.propose}</Empty>;
    if (!from) return <ProposeForm arena={loaded} obstacles={refused} />;
    return (
      <Loaded query={parent}>
        {(strategy) => <ProposeForm key={from} arena={loaded} obstacles={refused} from={strategy} />}
      </Loaded>
    );
  };
  return (
    <Page title="Propose a challenger" under={name}>
      <Loaded query={arena}>
        {(loaded) => <Loaded query={obstacles}>{(refused) => formFor(loaded, refused)}</Loaded>}
      </Loaded>
    </Page>
  );
}

function ProposeForm({
  arena,
  obstacles,
  from,
}: {
  arena: Arena;
  obstacles: ArenaObstacles;
  from?: StoredStrategy;
}) {
  const [draft, change] = useDraft(arena, from);
  const [typedCases, setCases] = useState(arena.hasEvaluator ? '20' : '200');
  const cases = arena.deterministic ? '1' : typedCases;
  const [chosen] = useChoices();
  const form = useRef<HTMLFormElement>(null);

  const { mutate, isPending, error } = useSending(arena, draft, change, cases);
  const complaint = complaintIn(error, draft, arena);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [error]);

  const params = partOf(arena, 'params');
  const files = partOf(arena, 'files');
  const practice = chosen.get('practice');
  const { practised } = draft;
  const mostTraced = mostTracedCases(draft, arena);
  const bound = (name: 'name' | 'way' | 'others') => ({
    value: draft[name],
    onChange: ({ target }: { target: { value: string } }) => change({ [name]: target.value }),
  });
  const send = (purpose: 'practise' | 'submit') => ({
    'aria-disabled': isPending,
    onClick: () => !isPending && mutate(purpose),
  });

  // The form has no submit button, since a stray Enter must not spend a trial.
  return (
    <Complaint value={complaint}>
      <form ref={form} className="stack" onSubmit={(event) => event.preventDefault()}>
        {from || keepsFrontier(arena) ? (
          <p className="lead">
            This draft builds on <ShortHash hash={draft.parent.id} />. To start from another strategy, open
            its receipt.
          </p>
        ) : (
          draft.parent.id !== arena.champion.id && (
            <p className="lead">This draft began from an earlier champion.</p>
          )
        )}
        {files.maxProperties !== 0 && (
          <Card title="Files">
            <FileFields
              schema={files}
              files={draft.files}
              onChange={(changed) => change({ files: changed })}
            />
          </Card>
        )}
        <div className="columns">
          <Card title="Knobs">
            {knobsOf(arena).map(([name, schema]) => (
              <KnobField
                key={name}
                name={name}
                schema={schema}
                text={draft.knobs[name] ?? ''}
                onChange={(text) => change({ knobs: { ...draft.knobs, [name]: text } })}
              />
            ))}
            {params.additionalProperties !== false && (
              <Field field="others" label="Other params" help="A JSON object.">
                {(props) => (
                  <textarea {...props} {...bound('others')} className="code" rows={2} spellCheck={false} />
                )}
              </Field>
            )}
          </Card>
          <Card title="Send it">
            <Field field="name" label="Name">
              {(props) => <input {...props} {...bound('name')} />}
            </Field>
            {arena.policy.ways && (
              <Field field="way" label="Way to win" help="It is fixed before the trial.">
                {(props) => (
                  <select {...props} {...bound('way')}>
                    {arena.policy.ways!.map(({ name }) => (
                      <option key={name}>{name}</option>
                    ))}
                  </select>
                )}
              </Field>
            )}
            <HypothesisFields arena={arena} draft={draft} change={change} />
            {obstacles.practise !== null ? (
              <p className="quiet">{obstacles.practise}</p>
            ) : arena.deterministic ? (
              <p className="quiet">Scores here never vary, so practice runs one case.</p>
            ) : (
              <Field
                field="cases"
                label="Practice cases"
                help={`Practice never promotes, and spends no alpha.${Number(cases) > mostTraced ? ` Above ${count(mostTraced)} cases it keeps no logs or outputs.` : ''}`}
              >
                {(props) => (
                  <input
                    {...props}
                    inputMode="numeric"
                    value={cases}
                    onChange={({ target }) => setCases(target.value)}
                  />
                )}
              </Field>
            )}
            {obstacles.propose !== null && (
              <p>
                <strong>It cannot be submitted.</strong> {obstacles.propose}
              </p>
            )}
            {error && !complaint && <Fault error={error} />}
            <div className="row">
              {obstacles.practise === null && (
                <button type="button" {...send('practise')}>
                  Practise
                </button>
              )}
              {obstacles.propose === null && (
                <button type="button" className="primary" {...send('submit')}>
                  Submit for trial
                </button>
              )}
              <button type="button" onClick={() => change(null)}>
                Reset to the {from || keepsFrontier(arena) ? 'parent' : 'champion'}
              </button>
            </div>
          </Card>
        </div>
      </form>
      {practice && (
        <SweepInBrief
          key={practice}
          id={practice}
          isOutdated={practised?.sweep !== practice || practised.fingerprint !== fingerprintOf(draft)}
        />
      )}
    </Complaint>
  );
}

/** Undefined if the form has no field for it. */
function complaintIn(error: Error | null, draft: Draft, arena: Arena) {
  if (!(error instanceof ApiError)) return undefined;
  const path = error.problem.field?.replace(/^strategies\.\d+\./, '') ?? '';
  const fields = [
    ...['name', 'way', 'hypothesis', 'cases', 'others'],
    ...knobsOf(arena).map(([name]) => `params.${name}`),
    ...Object.keys(draft.files).map((name) => `files.${name}`),
  ];
  const isOther = path.startsWith('params.') && partOf(arena, 'params').additionalProperties !== false;
  const field =
    fields.find((each) => path === each) ??
    fields.find((each) => path.startsWith(`${each}.`)) ??
    (isOther ? 'others' : undefined);
  return field === undefined ? undefined : { field, problem: error.problem };
}
