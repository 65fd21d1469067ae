import { angleOf, type Column, FUNCTIONS } from '../numeric/columns';

const STEPS_A_TURN = 5;
const MOST_STEPS = 120;

export interface Wave {
  frequency: number;
  amplitude: number;
  phase: number;
}

/**
 * The wave for which `carrier · amplitude · sin(frequency · argument + phase)` comes nearest to `target`. A fit cannot
 * climb from one frequency to another, so each is tried, by turning every row's angle a step at a time.
 */
export function bestWave(argument: Column, carrier: Column, target: Column): Wave | undefined {
  const range = Math.max(...argument) - Math.min(...argument);
  const step = (2 * Math.PI) / STEPS_A_TURN / range;
  const stepSines = argument.map((x) => step * x);
  const stepCosines = argument.map((x) => step * x);
  FUNCTIONS.sin(stepSines);
  FUNCTIONS.cos(stepCosines);
  const sines = carrier.map(() => 0);
  const cosines = carrier.slice();
  let best = { gain: 0, steps: 0, ofSine: 0, ofCosine: 0 };

  for (let steps = 1; steps <= Math.min(MOST_STEPS, argument.length); steps++) {
    let ss = 0;
    let cc = 0;
    let sc = 0;
    let st = 0;
    let ct = 0;
    for (let row = 0; row < argument.length; row++) {
      const sine = sines[row]! * stepCosines[row]! + cosines[row]! * stepSines[row]!;
      const cosine = cosines[row]! * stepCosines[row]! - sines[row]! * stepSines[row]!;
      sines[row] = sine;
      cosines[row] = cosine;
      ss += sine * sine;
      cc += cosine * cosine;
      sc += sine * cosine;
      st += sine * target[row]!;
      ct += cosine * target[row]!;
    }
    const determinant = ss * cc - sc * sc;
    const ofSine = (st * cc - ct * sc) / determinant;
    const ofCosine = (ct * ss - st * sc) / determinant;
    const gain = ofSine * st + ofCosine * ct;
    // On a grid, a higher frequency fits exactly as well as the true one.
    if (determinant > 1e-9 * ss * cc && gain > best.gain * (1 + 1e-6))
      best = { gain, steps, ofSine, ofCosine };
  }
  const { steps, ofSine, ofCosine } = best;
  if (steps === 0) return undefined;
  return {
    frequency: steps * step,
    amplitude: Math.sqrt(ofSine * ofSine + ofCosine * ofCosine),
    phase: angleOf(ofSine, ofCosine),
  };
}
