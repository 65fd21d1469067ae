import { Artifacts, decimal, Facts, Text } from '@heldout/console-kit';
import type { SweepCase } from '@heldout/contracts';
import { views } from '@heldout/views';
import { shown } from '../words/changes';

/** What a trace may hold. The rest of it is its domain's own. */
interface Trace {
  case?: unknown;
  log?: unknown;
  output?: unknown;
  judge?: unknown;
}

const traceOf = (row: SweepCase, side: string) => (row.sides[side]!.trace ?? {}) as Trace;

export function CaseText({ row }: { row: SweepCase }) {
  const asked = traceOf(row, Object.keys(row.sides)[0]!).case;
  if (typeof asked !== 'object' || asked === null) return null;
  return (
    <div className="case-text" role="group" aria-label="The case" tabIndex={0}>
      <Facts items={Object.entries(asked).map(([name, value]) => [name, shown(value)])} />
    </div>
  );
}

/** How one strategy did on one practice case, with all that was kept of it. */
export function PracticeSide({
  sweep,
  row,
  side,
  metric,
}: {
  sweep: string;
  row: SweepCase;
  side: string;
  metric: string;
}) {
  const { status, metrics, failure, artifacts = [] } = row.sides[side]!;
  const { log, output, judge } = traceOf(row, side);
  const files = artifacts.filter(({ name }) => !failure || name !== 'failure.txt');
  return (
    <>
      <strong>{decimal(metrics[metric]!)}</strong>{' '}
      {status !== 'ok' && <strong>{status.replace('-', ' ')}</strong>}{' '}
      {views.map(
        ({ CaseLinks }, index) => CaseLinks && <CaseLinks key={index} sweep={sweep} row={row} side={side} />,
      )}
      {failure && (
        <Text label={status === 'infeasible' ? 'Why it is infeasible' : 'Why it failed'}>{failure}</Text>
      )}
      {typeof output === 'string' && <Text label="Output">{output}</Text>}
      {Object.entries({ Log: log, "The judge's log": judge }).map(
        ([label, text]) =>
          typeof text === 'string' &&
          text !== '' && (
            <details key={label}>
              <summary>{label}</summary>
              <Text label={label}>{text}</Text>
            </details>
          ),
      )}
      {files.length > 0 && <Artifacts artifacts={files} />}
    </>
  );
}
