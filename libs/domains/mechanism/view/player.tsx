import { Card } from '@heldout/console-kit';
import { framesOf, type LifetimeRecord } from '@heldout/mechanism/lifetime';
import { useEffect, useMemo, useState } from 'react';
import { useSearchParams } from 'wouter';
import { Grid } from './grid';
import { NotationKey } from './notation';
import { Hypotheses, Readings } from './tables';

/** Browsers limit how often an address may change, and a held key would pass that. */
const SETTLE_MS = 250;

const within = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(Math.trunc(value) || least, most));

/** The episode and step shown. The address follows them, and leaves no trail in the history. */
function usePlace() {
  const [chosen, setChosen] = useSearchParams();
  const [place, setPlace] = useState({
    episode: Number(chosen.get('episode')),
    step: Number(chosen.get('step')),
  });
  useEffect(() => {
    if (place.episode === Number(chosen.get('episode')) && place.step === Number(chosen.get('step'))) return;
    const next = { ...Object.fromEntries(chosen), episode: String(place.episode), step: String(place.step) };
    const timer = setTimeout(() => setChosen(next, { replace: true }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [place, chosen, setChosen]);
  return [place, setPlace] as const;
}

export function Player({ record }: { record: LifetimeRecord }) {
  const [place, go] = usePlace();
  const kept = record.episodes.length;
  const episode = within(place.episode, 1, kept);
  const frames = useMemo(() => framesOf(record, episode - 1), [record, episode]);
  const last = frames.length - 1;
  const frame = frames[within(place.step, 0, last)]!;
  const { rules, solved } = record.episodes[episode - 1]!;
  return (
    <div className="columns">
      <Card title={`Episode ${episode} of ${record.episodesLived}`}>
        <Slider
          name="Episode"
          value={episode}
          least={1}
          most={kept}
          go={(next) => go({ episode: next, step: 0 })}
        />
        <Slider name="Step" value={frame.step} least={0} most={last} go={(step) => go({ episode, step })} />
        <p role="status">
          <strong>
            Step {frame.step} of {last}: {frame.action ?? 'start'}
            {!frame.valid && ' (invalid)'}.
          </strong>{' '}
          This episode {solved ? 'reaches' : 'does not reach'} the goal.
        </p>
        <Grid frame={frame} />
        {kept < record.episodesLived && (
          <p className="quiet">Only the first {kept} episodes fit in the record.</p>
        )}
      </Card>
      <div className="stack">
        <Card title="Readings against the truth">
          <Readings frame={frame} />
        </Card>
        <Card title="Hypotheses held">
          <p>
            In truth, door 1 opens on <code>{record.rules[rules[0]]}</code> and door 2 on{' '}
            <code>{record.rules[rules[1]]}</code>.
          </p>
          <NotationKey />
          <Hypotheses frame={frame} />
        </Card>
      </div>
    </div>
  );
}

interface SliderProps {
  name: string;
  value: number;
  least: number;
  most: number;
  go: (value: number) => void;
}

function Slider({ name, value, least, most, go }: SliderProps) {
  const button = (word: string, mark: string, next: number) => (
    <button
      aria-label={`${word} ${name.toLowerCase()}`}
      aria-disabled={next < least || next > most}
      onClick={() => next >= least && next <= most && go(next)}
    >
      {mark}
    </button>
  );
  return (
    <div className="slider">
      <span aria-hidden="true">{name}</span>
      {button('Previous', '‹', value - 1)}
      <input
        type="range"
        aria-label={name}
        min={least}
        max={most}
        value={value}
        onChange={({ target }) => go(target.valueAsNumber)}
      />
      {button('Next', '›', value + 1)}
    </div>
  );
}
