import { RandomStream } from '@heldout/scoring';
import type { Lab, Setting } from '../world/lab';
import { levelsAt, RANGE } from '../world/world';
import type { Knobs } from './knobs';
import { searchFor } from './search-for';

/** Draws all its experiments at random, and then searches for each output's formula. */
export function discoverByKnobs(lab: Lab, knobs: Knobs): Record<string, string> {
  const { seed, variables, outputs } = lab.world;
  const random = new RandomStream(seed, 'law/strategy');
  lab.run(drawSettings(lab, knobs, random));
  const others = (output: string) => variables.filter((name) => name !== output);
  return Object.fromEntries(
    outputs.map((output) => [output, searchFor(lab, output, others(output), knobs, random).formula]),
  );
}

export function drawSettings(
  { world: { variables, inputs, outputs } }: Lab,
  { rows, spread, ends, hold }: Pick<Knobs, 'rows' | 'spread' | 'ends' | 'hold'>,
  random: RandomStream,
): Setting[] {
  const position = () => spread * (random.uniform() < ends ? random.pick([-1, 1]) : random.uniform(-1, 1));
  return Array.from({ length: rows }, (_, row) => {
    const names =
      row < hold * rows ? variables.filter((name) => name !== outputs[row % outputs.length]) : inputs;
    const levels = levelsAt(Float64Array.from(names, position));
    return Object.fromEntries(
      names.map((name, index) => [name, Math.min(Math.max(levels[index]!, RANGE.low), RANGE.high)]),
    );
  });
}
