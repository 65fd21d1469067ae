import { cleanInstruments } from './conditions';
import { hardCaseOf } from './hard-case';
import { HardLab } from './lab';
import { accuracyOf, scoresOf } from './metrics';

/** The best of the settings that were tried. */
const ROWS_AN_ARM = 200;
const LEVEL = 1.5;

/** A yardstick, not a strategy. It is told which effects are real and has sound instruments, but must measure sizes. */
export function oracleScore(seed: string): number {
  const { world, truth } = hardCaseOf(seed);
  const lab = new HardLab({ ...world, instruments: cleanInstruments }, false);
  const model = truth.map((sizes, cause) => {
    const read = [...sizes.keys()].filter((effect) => sizes[effect] !== 0);
    if (read.length === 0) return sizes;
    const { effects } = lab.intervene({
      cause,
      read,
      rows: ROWS_AN_ARM,
      low: -LEVEL,
      high: LEVEL,
      highFirst: false,
    });
    return sizes.map((_, effect) => effects[read.indexOf(effect)] ?? 0);
  });
  return scoresOf(accuracyOf(model, truth), lab.chargedRows)['score']!;
}
