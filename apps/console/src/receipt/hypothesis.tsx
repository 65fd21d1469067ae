import { Badge, Card, Facts, inWords, percent, precise, signed, Table } from '@heldout/console-kit';
import type { Details, Prediction, RegistrationBody, ScoredPrediction } from '@heldout/contracts';
import { shown } from '../words/changes';

export function HypothesisCard({ plan, details }: { plan: RegistrationBody; details?: Details }) {
  if (!plan.hypothesis) return null;
  const predictions = details?.predictions ?? plan.predictions ?? [];
  // `expected` stays as it was written unless the table below has all of it.
  const isTabled = predictions.length === Object.keys(plan.hypothesis['expected'] ?? {}).length;
  const said = Object.entries(plan.hypothesis).filter(([name]) => name !== 'expected' || !isTabled);
  return (
    <Card title="Hypothesis" aside={<span className="quiet">Registered before the trial</span>}>
      {said.length > 0 && <Facts items={said.map(([name, value]) => [name, shown(value)])} />}
      <Predictions predictions={predictions} />
    </Card>
  );
}

/** One without an outcome is hidden from this token. */
export function Predictions({ predictions }: { predictions: (Prediction & Partial<ScoredPrediction>)[] }) {
  if (predictions.length === 0) return null;
  return (
    <Table
      label="Predictions"
      rows={predictions}
      columns={[
        {
          head: 'Prediction',
          cell: ({ metric, direction, rel }) =>
            `${inWords(metric)} ${direction}${rel === undefined ? '' : ` by ${percent(rel)}`}`,
        },
        {
          head: 'Change',
          isNumber: true,
          cell: ({ change }) =>
            change === undefined ? 'hidden' : change === null ? 'unknown' : signed(change, precise),
        },
        { head: 'Outcome', cell: ({ outcome }) => (outcome ? <Badge word={outcome} /> : 'hidden') },
      ]}
    />
  );
}
