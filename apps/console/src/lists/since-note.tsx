import { useChoices, When } from '@heldout/console-kit';

/** A list that is cut off at a time says so. */
export function SinceNote() {
  const [chosen, choose] = useChoices();
  const since = chosen.get('since');
  if (since === null) return null;
  return (
    <p className="row">
      {!Number.isNaN(Date.parse(since)) && (
        <span>
          Since <When at={since} />.
        </span>
      )}
      <button onClick={() => choose({ since: null, before: null })}>Show earlier ones too</button>
    </p>
  );
}
