import {
  at,
  Card,
  ChampionAtWork,
  decimal,
  Empty,
  Loaded,
  Page,
  useApi,
  useChoices,
  WorldPicker,
} from '@heldout/console-kit';
import type { LawTrace, LawTruth, Marked } from '@heldout/law/schemas';
import { Residuals } from './residuals';

export function LawsPage({ name }: { name: string }) {
  const [chosen, choose] = useChoices();
  const seed = chosen.get('seed') ?? '1';
  const truth = useApi<LawTruth>(at`/v1/arenas/${name}/worlds/${seed}/truth`, { isFixed: true });
  const actions = <WorldPicker seed={seed} open={(next) => choose({ seed: next, run: null })} />;
  return (
    <Page title="Laws and formulas" under={name} actions={actions}>
      <Loaded query={truth}>
        {({ slice, idle, laws }) => (
          <>
            <p className="lead">
              A practice world of the noise slice <strong>{slice}</strong>. No trial ever uses it. These
              inputs do nothing: {idle.join(', ')}.
            </p>
            <Card title="Its laws">
              {Object.entries(laws).map(([variable, law]) => (
                <p key={variable}>
                  <code>{`${variable} = ${law}`}</code>
                </p>
              ))}
            </Card>
            <ChampionAtWork arena={name} seed={seed}>
              {({ trace }) => <Formulas mechanisms={(trace as Partial<LawTrace> | undefined)?.mechanisms} />}
            </ChampionAtWork>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Formulas({ mechanisms }: { mechanisms: Marked[] | undefined }) {
  if (!mechanisms) return <Empty>The champion failed on this world.</Empty>;
  return (
    <div className="columns">
      {mechanisms.map(({ variable, formula, accuracy, hasStructure, isExact, tests }) => (
        <Card key={variable} title={`The champion's formula for ${variable}`}>
          <p>{formula === null ? 'It gave none.' : <code>{formula}</code>}</p>
          <p>
            Accuracy {decimal(accuracy)}.{' '}
            {isExact ? 'It is the law.' : `It has ${hasStructure ? "the law's" : 'other'} variables.`}
          </p>
          <Residuals variable={variable} tests={tests} />
        </Card>
      ))}
    </div>
  );
}
