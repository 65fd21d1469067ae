import type { JsonObject, Scores, StoredStrategy, SweepResult } from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import type { Worth } from './ranking';

/** The gate calls a smaller change inconclusive. */
const SMALLEST_CHANGE = 0.001;
const STANDARD_ERRORS = 3;
const LONGEST_TEXT = 2000;

export type Finding = SweepResult & Worth & { parent: StoredStrategy };

/** It says that it was screened, so that nobody takes what it expects for foresight. */
export function hypothesisOf(found: Finding, parentScores: Scores | undefined, screened: number): JsonObject {
  const { parent, strategy, cases, gain } = found;
  const changed = Object.keys(patchBetween(parent, strategy).params);
  const shown = (value: unknown) => (value === undefined ? 'none' : JSON.stringify(value));
  const why = found.extends
    ? `it has the best ${found.extends} yet`
    : gain > 0
      ? `it adds the most hypervolume, ${gain.toPrecision(3)}`
      : 'no member dominates it';
  return {
    axis: axisOf(changed, parent.params, strategy.params),
    change: changed
      .map((knob) => `${knob} ${shown(parent.params[knob])} → ${shown(strategy.params[knob])}`)
      .join(', ')
      .slice(0, LONGEST_TEXT)
      .toWellFormed(),
    reasoning:
      `Screened among ${screened} variants, on ${cases} practice ${cases === 1 ? 'case' : 'cases'}: ${why}. ` +
      'What it expects was measured there, not foreseen.',
    expected: parentScores ? expectedOf(found, parentScores) : {},
    proposer: 'search',
  };
}

/** The knob that changed most for its size. One that is not a number counts as changed wholly. */
function axisOf(changed: string[], from: JsonObject, to: JsonObject): string | undefined {
  const sizeOf = (knob: string) => {
    const a = from[knob];
    const b = to[knob];
    if (a === undefined || b === undefined) return 0;
    return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) / (Math.abs(a) + Math.abs(b)) : 2;
  };
  return changed.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function expectedOf({ means, standardErrors }: SweepResult, parent: Scores): JsonObject {
  const expectations = Object.entries(parent).flatMap(([metric, before]) => {
    const change = (means[metric] ?? before) - before;
    const noise = STANDARD_ERRORS * (standardErrors[metric] ?? 0);
    if (Math.abs(change) <= Math.max(SMALLEST_CHANGE * Math.abs(before), noise)) return [];
    const size = before !== 0 && { rel: Number(Math.abs(change / before).toPrecision(3)) };
    return [[metric, { direction: change > 0 ? 'up' : 'down', ...size }] as const];
  });
  return Object.fromEntries(expectations);
}
