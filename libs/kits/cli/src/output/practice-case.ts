import type { SweepCase } from '@heldout/contracts';
import { brief, table } from '@heldout/wording';
import { describeArtifacts } from './design';

const SHOWN_CASE_LENGTH = 200;
const SHOWN_ROWS = 8;

export function describeCase({ case: index, slice, sides }: SweepCase): string {
  const { status, metrics, failure = '', trace, artifacts = [] } = Object.values(sides)[0]!;
  const scores = Object.entries(metrics).map(([metric, score]) => `${metric} ${brief(score)}`);
  const { log = '', output, ...rest } = (trace ?? {}) as { log?: string; output?: string; case?: unknown };
  const shown =
    'case' in rest
      ? [
          JSON.stringify(rest.case)
            .slice(0, SHOWN_CASE_LENGTH)
            .replace(/^null$/, ''),
        ]
      : describeTrace(rest);
  const made = artifacts.length > 0 ? `artifacts: ${describeArtifacts(artifacts)}` : '';
  const said = output === undefined ? '' : `output: ${output.slice(0, SHOWN_CASE_LENGTH).toWellFormed()}`;
  const details = [...shown, said, failure, log, made]
    .flatMap((text) => text.trimEnd().split(/\r?\n/))
    .filter(Boolean);
  const heading = `${index + 1}. ${scores.join(', ')}${slice === null ? '' : ` [${slice}]`}${status === 'ok' ? '' : ` ${status.toUpperCase()}`}`;
  return [heading, ...details.map((line) => `     ${line}`)].join('\n');
}

/** A trace is a domain's own, so its lists of records become tables, and the rest one line. */
function describeTrace(trace: object): string[] {
  const parts = Object.entries(trace) as [string, unknown][];
  const facts = parts
    .filter(([, value]) => !isRecords(value))
    .map(([name, value]) => `${name} ${cell(value)}`);
  return [
    facts.join(', '),
    ...parts.flatMap(([name, value]) => (isRecords(value) ? describeRecords(name, value) : [])),
  ];
}

function describeRecords(name: string, records: Record<string, unknown>[]): string {
  // Records within a record would fill the screen.
  const columns = Object.keys(records[0]!).filter(
    (column) => !isRecords(records[0]![column]) || isShort(records[0]![column]),
  );
  const rows = records.slice(0, SHOWN_ROWS).map((record) => columns.map((column) => cell(record[column])));
  const more =
    records.length > SHOWN_ROWS ? ` (${SHOWN_ROWS} of ${records.length}; --json has them all)` : '';
  return `${name}${more}:\n${table(columns, rows).replace(/^/gm, '  ')}`;
}

const isShort = (value: unknown) => cell(value).length <= SHOWN_CASE_LENGTH;

function isRecords(value: unknown): value is Record<string, unknown>[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((item) => typeof item === 'object' && item !== null)
  );
}

function cell(value: unknown): string {
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : brief(value);
  if (Array.isArray(value)) {
    const cells = value.map(cell);
    return cells.join(cells.some((text) => text.includes(' ')) ? '; ' : ' ') || 'none';
  }
  return typeof value === 'string' ? value : value === undefined ? '' : JSON.stringify(value);
}
