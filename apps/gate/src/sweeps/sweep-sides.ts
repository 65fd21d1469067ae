import {
  GateError,
  type JsonObject,
  LIMITS,
  type NewSweep,
  type StoredStrategy,
  type Strategy,
  type StrategyPatch,
} from '@heldout/contracts';
import { bytesOf, type StrategyBuilder } from '../strategies/lay-over';

export interface SweepSide {
  name: string;
  strategy: StoredStrategy;
}

/** The listed strategies, then every combination of the grid, each laid over the champion. With neither, the champion. */
export function sidesOf(sweep: NewSweep, champion: Strategy, builder: StrategyBuilder): SweepSide[] {
  checkSize(sweep);
  const requested = [
    ...(sweep.strategies ?? []).map((patch, index) => ({
      patch,
      name: patch.name,
      at: ['strategies', String(index)],
    })),
    ...combinations(sweep.grid ?? {}).map((params) => ({
      patch: { params, files: sweep.gridFiles },
      name: describe({ params }),
      at: [],
    })),
  ];
  const taken = new Set<string>();
  let bytes = 0;
  return (requested.length > 0 ? requested : [{ patch: {}, name: undefined, at: [] }]).map(
    ({ patch, name, at }) => {
      const strategy = withGridFields(() => builder.layOver(champion, patch, at));
      bytes += bytesOf(strategy);
      if (bytes > LIMITS.sweepStrategyBytes)
        tooLarge('strategies', `A sweep's strategies may have ${LIMITS.sweepStrategyBytes} bytes in all.`);
      return { name: unusedName(name ?? describe(patch), taken), strategy };
    },
  );
}

function checkSize({ strategies = [], grid = {}, cases, traces }: NewSweep): void {
  const axes = Object.values(grid);
  const sides = Math.max(
    1,
    strategies.length + (axes.length > 0 ? axes.reduce((product, { length }) => product * length, 1) : 0),
  );
  if (sides > LIMITS.sweepStrategies)
    tooLarge('grid', `A sweep may have ${LIMITS.sweepStrategies} strategies, and this has ${sides}.`);
  const most = traces ? LIMITS.tracedSweepEvaluations : LIMITS.sweepEvaluations;
  if (sides * cases > most) {
    tooLarge(
      'cases',
      `Cases times strategies may be ${most}${traces ? ' with traces' : ''}, and here is ${sides * cases}.`,
    );
  }
}

function tooLarge(field: string, detail: string): never {
  throw new GateError('LIMIT_EXCEEDED', detail, {
    field,
    hint: 'Split the sweep. The same seed gives the same cases.',
  });
}

function combinations(grid: Record<string, unknown[]>): JsonObject[] {
  const axes = Object.entries(grid);
  const count = axes.length > 0 ? axes.reduce((product, [, values]) => product * values.length, 1) : 0;
  return Array.from({ length: count }, (_, index) => {
    let stride = count;
    return Object.fromEntries(
      axes.map(([knob, values]) => [
        knob,
        values[Math.floor(index / (stride /= values.length)) % values.length],
      ]),
    );
  });
}

/** A fault in a grid's knob is reported where the caller wrote it. */
function withGridFields(build: () => StoredStrategy): StoredStrategy {
  try {
    return build();
  } catch (error) {
    if (!(error instanceof GateError && error.context.field?.startsWith('params.'))) throw error;
    const inGrid = (text: string) => text.replace(/^params\./, 'grid.');
    throw new GateError(error.code, inGrid(error.message), {
      ...error.context,
      field: inGrid(error.context.field),
    });
  }
}

function describe({ params, files }: StrategyPatch): string {
  const knobs = Object.entries(params ?? {}).map(
    ([knob, value]) => `${knob}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return (
    [...knobs, ...Object.keys(files ?? {})]
      .join(' ')
      .replace(/\p{Cc}/gu, ' ')
      .slice(0, 200)
      .toWellFormed() || 'champion'
  );
}

function unusedName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  taken.add(name);
  return name;
}
