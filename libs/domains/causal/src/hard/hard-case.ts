import { ColumnPool } from '../kernel/column-pool';
import { drawHardWorld, type Effects, type HardWorld, trueEffects } from './world';

/** All that the sides of a case have in common. It holds no columns, so it may be kept across a wait. */
export interface HardCase {
  world: HardWorld;
  truth: Effects;
}

const pool = new ColumnPool(1024 * 1024);
let latest: HardCase | undefined;

/** A case's sides run one after another, so keeping the latest is enough to share its work. */
export function hardCaseOf(seed: string): HardCase {
  if (latest?.world.seed === seed) return latest;
  pool.reclaim();
  const world = drawHardWorld(seed, pool);
  return (latest = { world, truth: trueEffects(world, pool) });
}
