import { mean, variance } from '@heldout/scoring';
import type { WorldTruth } from '../explore/schemas';
import { HIGH, LOW } from '../lab';
import type { SharedCase } from '../shared-case';
import { parentsOf, type World } from './world';

const TRUTH_ROWS = 2000;

/** A total effect's size is that of the standard experiment, with both arms on the same noise. */
export function truthOf(shared: SharedCase): WorldTruth {
  const { world } = shared;
  const { observables } = world;

  const meansAt = (position: number, level: number) =>
    shared.population('truth').intervene(position, level, TRUTH_ROWS).map(mean);

  return {
    slice: world.template,
    ...graphOf(world),
    totalEffects: observables.flatMap((cause, position) => {
      if (!observables.some(({ variable }) => reaches(world, cause.variable, variable))) return [];
      const lows = meansAt(position, LOW);
      const highs = meansAt(position, HIGH);
      return observables.flatMap(({ label, variable }, index) =>
        reaches(world, cause.variable, variable)
          ? { cause: cause.label, effect: label, size: (highs[index]! - lows[index]!) / (HIGH - LOW) }
          : [],
      );
    }),
  };
}

/** A curved world has another slope where its rows lie, and only that one compares with a line through them. */
export function withSizesNearData(shared: SharedCase, truth: WorldTruth): WorldTruth {
  const labels = shared.world.observables.map(({ label }) => label);
  const population = shared.population('truth');
  const observed = population.observe(TRUTH_ROWS);
  const sizeNearData = (cause: number, effect: number) => {
    const usual = mean(observed[cause]!);
    const step = Math.sqrt(variance(observed[cause]!));
    const meanAt = (level: number) => mean(population.intervene(cause, level, TRUTH_ROWS)[effect]!);
    return (meanAt(usual + step) - meanAt(usual - step)) / (2 * step);
  };
  return {
    ...truth,
    totalEffects: truth.totalEffects.map((each) => ({
      ...each,
      sizeNearData: sizeNearData(labels.indexOf(each.cause), labels.indexOf(each.effect)),
    })),
  };
}

export function graphOf({ variables, observables }: World): Pick<WorldTruth, 'variables' | 'edges'> {
  const names = variables.map(
    (_, index) => observables.find(({ variable }) => variable === index)?.label ?? `H${index + 1}`,
  );
  return {
    variables: variables.map(({ edges, links, ...variable }, index) => ({
      name: names[index]!,
      ...variable,
    })),
    edges: variables.flatMap((variable, child) =>
      parentsOf(variable).map(({ parent, weight }) => ({
        cause: names[parent]!,
        effect: names[child]!,
        weight,
      })),
    ),
  };
}

function reaches(world: World, from: number, to: number): boolean {
  return world.variables[to]!.edges.some(({ parent }) => parent === from || reaches(world, from, parent));
}
