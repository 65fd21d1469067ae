import type { ReactNode } from 'react';
import { useChoices } from '../addresses';
import { count } from '../numbers';

const SHORT_TIME = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
});

export const When = ({ at }: { at: string }) => (
  <time dateTime={at} title={at}>
    {SHORT_TIME.format(new Date(at))}
  </time>
);

export const ShortHash = ({ hash }: { hash: string }) => <code title={hash}>{hash.slice(0, 10)}</code>;

export const Text = ({ label, children }: { label: string; children: ReactNode }) => (
  <pre role="group" aria-label={label} tabIndex={0}>
    {children}
  </pre>
);

export function Figures({ items }: { items: [label: ReactNode, value: ReactNode][] }) {
  return (
    <dl className="figures">
      {items.map(([label, value], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Facts({ items }: { items: [label: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {items.map(([label, value], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A count that is hidden leaves the bar without a value. */
export function Progress({ cases, maxCases }: { cases: number | null; maxCases: number }) {
  return (
    <span className="progress">
      <progress aria-label="Cases counted" max={maxCases} value={cases ?? undefined} />
      <span className="quiet">
        {cases === null ? 'progress is hidden' : `${count(cases)} of at most ${count(maxCases)} cases`}
      </span>
    </span>
  );
}

/** Pages through a list whose cursor is the address's `name`. */
export function Pager({
  name,
  next,
  more = 'Older',
  first = 'Newest',
}: {
  name: string;
  next: string | null;
  more?: string;
  first?: string;
}) {
  const [chosen, choose] = useChoices();
  if (next === null && !chosen.has(name)) return null;
  return (
    <div className="row">
      {chosen.has(name) && <button onClick={() => choose({ [name]: null })}>{first}</button>}
      {next !== null && <button onClick={() => choose({ [name]: next })}>{more}</button>}
    </div>
  );
}

export function Choice({
  label,
  value,
  options,
  nameOf = (option) => option,
  onChange,
}: {
  label: string;
  value: string;
  options: readonly string[];
  nameOf?: (option: string) => string;
  onChange: (value: string) => void;
}) {
  return (
    <label className="inline">
      {label}
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A null value is no filter. */
export type ChipOption = [value: string | null, words: string, total?: number];

interface ChipsProps {
  options: ChipOption[];
  value: string | null;
  onChange: (value: string | null) => void;
}

export function Chips({ options, value, onChange }: ChipsProps) {
  return (
    <div className="row" role="group" aria-label="Show">
      {options.map(([option, words, total]) => (
        <button
          key={words}
          type="button"
          className="chip"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {words} {total !== undefined && <span className="quiet">{count(total)}</span>}
        </button>
      ))}
    </div>
  );
}

/** One page of a list that is all at hand. The cursor is the address's `name`, and a stale one gives the first page. */
export function usePageOf<Item>(
  all: Item[],
  name: string,
  size: number,
): { items: Item[]; next: string | null } {
  const cursor = Number(useChoices()[0].get(name));
  const from = Number.isInteger(cursor) && cursor > 0 && cursor < all.length ? cursor : 0;
  return { items: all.slice(from, from + size), next: from + size < all.length ? String(from + size) : null };
}
