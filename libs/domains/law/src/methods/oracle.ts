import { RandomStream } from '@heldout/scoring';
import { BUDGET, Lab } from '../world/lab';
import { answersOf, COSTS, score } from '../world/score';
import { drawWorld } from '../world/world';
import { drawSettings } from './knob-method';

const DESIGN = { spread: 1, ends: 0.5, hold: 1 };
const ROWS_AN_OUTPUT = { exact: 10, noisy: 60 };

/** The score of one who is told each law's form and whether there is noise, but must measure its numbers. It pays for rows alone. */
export function oracleScore(seed: string): number {
  const lab = new Lab(drawWorld(seed));
  const { mechanisms, slice } = lab.world;
  const rows = mechanisms.length * ROWS_AN_OUTPUT[slice === 'exact' ? 'exact' : 'noisy'];
  lab.run(drawSettings(lab, { ...DESIGN, rows }, new RandomStream(seed, 'law/oracle')));
  const formulas = mechanisms.map(({ variable, law }) => [variable, withNumbersFree(law.text)] as const);
  const { metrics } = score(lab, answersOf(lab, Object.fromEntries(formulas)));
  return metrics['accuracy']! - (COSTS.rows * rows) / BUDGET.rows;
}

/** Those with two decimals were drawn from a range. */
function withNumbersFree(law: string): string {
  const starts: string[] = [];
  const form = law.replace(/\d\.\d\d/g, (number) => `c${starts.push(`c${starts.length + 1} ~ ${number}; `)}`);
  return starts.join('') + form;
}
