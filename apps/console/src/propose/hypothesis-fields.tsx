import { inWords } from '@heldout/console-kit';
import type { Arena } from '@heldout/contracts';
import type { Draft } from './draft';
import { Field } from './field';

interface Props {
  arena: Arena;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

export function HypothesisFields({ arena, draft, change }: Props) {
  return (
    <>
      <Field field="hypothesis" label="Why it should win" help="This goes on the ledger before the trial.">
        {(props) => (
          <textarea
            {...props}
            rows={2}
            value={draft.hypothesis}
            onChange={({ target }) => change({ hypothesis: target.value })}
          />
        )}
      </Field>
      <Field field="axis" label="Axis" help="The mechanism that it changes. Hit rates are counted by it.">
        {(props) => (
          <input {...props} value={draft.axis} onChange={({ target }) => change({ axis: target.value })} />
        )}
      </Field>
      <fieldset className="stack tight">
        <legend>What you expect, against its parent</legend>
        {arena.metrics.map(({ name, direction }) => (
          <label key={name} className="row apart">
            {inWords(name)}
            <select
              aria-label={`Expected ${name}`}
              value={draft.expected[name] ?? ''}
              onChange={({ target }) => change({ expected: { ...draft.expected, [name]: target.value } })}
            >
              <option value="">no prediction</option>
              <option value="up">up ({direction === 'max' ? 'better' : 'worse'})</option>
              <option value="down">down ({direction === 'max' ? 'worse' : 'better'})</option>
            </select>
          </label>
        ))}
      </fieldset>
    </>
  );
}
