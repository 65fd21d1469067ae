import {
  type Arena,
  contentOf,
  type JsonObject,
  type StoredStrategy,
  type Strategy,
} from '@heldout/contracts';
import type { RandomStream } from '@heldout/scoring';
import { z } from 'zod';
import { DRAWS_A_CANDIDATE, type Knob, knobsToSearch, partOf, vary } from '../vary';

/** Long strides find new regions, and short ones creep up to a constraint. */
const STRIDES = [1, 0.5, 0.2];
/** A knob that a design lacks may not apply to it, or may only have been left at its default. */
const CHANCE_OF_AN_ABSENT_KNOB = 0.15;

/** A design to vary, and the member of the frontier that it comes from. */
export interface Variant {
  parent: StoredStrategy;
  strategy: Strategy;
}

export function variantsOf(arena: Arena, starts: Variant[], count: number, random: RandomStream): Variant[] {
  const knobs = knobsToSearch(arena);
  const Params = z.fromJSONSchema(partOf(arena.strategySchema, 'params'));
  const seen = new Set(
    starts.map(({ strategy }) => JSON.stringify([strategy.params, strategy.files, strategy.blobs])),
  );
  const variants: Variant[] = [];
  for (let draw = 0; variants.length < count && draw < DRAWS_A_CANDIDATE * count; draw++) {
    const { parent, strategy } = random.pick(starts);
    const params = varyDesign(strategy.params, knobs, random);
    const key = JSON.stringify([params, strategy.files, strategy.blobs]);
    if (seen.has(key) || !Params.safeParse(params).success) continue;
    seen.add(key);
    variants.push({ parent, strategy: contentOf({ ...strategy, params }) });
  }
  return variants;
}

/** A change of a listed knob may bring others into play, so those that were absent are then varied too. */
function varyDesign(params: JsonObject, knobs: Knob[], random: RandomStream): JsonObject {
  const stride = random.pick(STRIDES);
  const absent = knobs.filter(([name]) => !Object.hasOwn(params, name));
  const inPlay = knobs.filter(
    (knob) => !absent.includes(knob) || random.uniform() < CHANCE_OF_AN_ABSENT_KNOB,
  );
  const varied = vary(params, inPlay.length > 0 ? inPlay : knobs, random, stride);
  const hasSwitched = knobs.some(([name, schema]) => schema.enum && varied[name] !== params[name]);
  return hasSwitched && absent.length > 0 ? vary(varied, absent, random, stride) : varied;
}
