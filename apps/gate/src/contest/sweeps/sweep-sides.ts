import {
  describePatch,
  GateError,
  gridCombinations,
  gridPatchOf,
  gridSize,
  LIMITS,
  type NewSweep,
  type StoredStrategy,
  type Strategy,
  type StrategyPatch,
} from '@heldout/contracts';
import type { DomainRegistry } from '@heldout/scoring';
import { type BlobNeeds, blobNeedsOf } from '../../arenas/strategies/blob-needs';
import { bytesOf, type StrategyBuilder } from '../../arenas/strategies/lay-over';
import { type StrategyText, textOf } from '../../arenas/strategies/strategy-rows';
import { builderFor, type StrategyTerms } from '../../arenas/strategies/strategy-tasks';
import { unknownNames } from '../../arenas/strategies/unknown-names';

export interface SweepSide {
  name: string;
  strategy: StrategyText;
}

export interface SweepPlan {
  sides: SweepSide[];
  needs: BlobNeeds;
  warnings: string[];
}

export const patchesOf = (sweep: NewSweep): StrategyPatch[] => [
  ...(sweep.strategies ?? []),
  { params: sweep.grid, ...gridPatchOf(sweep) },
];

export const countSides = ({ strategies = [], grid = {} }: NewSweep): number =>
  Math.max(1, strategies.length + gridSize(grid));

export function planSweep(
  { terms, sweep }: { terms: StrategyTerms; sweep: NewSweep },
  domains: DomainRegistry,
): SweepPlan {
  const builder = builderFor(terms, domains);
  const sides = sidesOf(sweep, terms.champion, builder);
  return {
    sides: sides.map(({ name, strategy }) => ({ name, strategy: textOf(strategy) })),
    needs: blobNeedsOf(sides.map(({ strategy }) => strategy)),
    warnings: unknownNames(patchesOf(sweep), [terms.champion], builder.described),
  };
}

/** The listed strategies, then every combination of the grid, each laid over the champion. With neither, the champion. */
function sidesOf(
  sweep: NewSweep,
  champion: Strategy,
  builder: StrategyBuilder,
): { name: string; strategy: StoredStrategy }[] {
  checkSize(sweep);
  const requested = [
    ...(sweep.strategies ?? []).map((patch, index) => ({
      patch,
      name: patch.name,
      at: ['strategies', String(index)],
    })),
    ...gridCombinations(sweep.grid ?? {}).map((params) => ({
      patch: { params, ...gridPatchOf(sweep) },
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

function checkSize(sweep: NewSweep): void {
  const { traces, repeats = 1 } = sweep;
  const cases = sweep.cases * repeats;
  const sides = countSides(sweep);
  if (sides > LIMITS.sweepStrategies)
    tooLarge('grid', `A sweep may have ${LIMITS.sweepStrategies} strategies, and this has ${sides}.`);
  const most = traces ? LIMITS.tracedSweepEvaluations : LIMITS.sweepEvaluations;
  if (sides * cases > most) {
    tooLarge(
      'cases',
      `Cases times strategies${repeats > 1 ? ' times repeats' : ''} may be ${most}${traces ? ' with traces' : ''}, and here is ${sides * cases}.`,
    );
  }
}

function tooLarge(field: string, detail: string): never {
  throw new GateError('LIMIT_EXCEEDED', detail, {
    field,
    hint: 'Split the sweep. The same seed gives the same cases.',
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

function describe(patch: StrategyPatch): string {
  return describePatch(patch) || 'champion';
}

function unusedName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  taken.add(name);
  return name;
}
