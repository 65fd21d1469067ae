import type { CausalConfig } from './config';
import type { CausalWorld, Sample } from './explore/causal-world';
import { ColumnPool } from './kernel/column-pool';
import { scoresOf } from './metrics';
import { accuracyOf } from './probes';
import { runOn } from './run-side';
import { SharedCase } from './shared-case';
import { probeResults } from './trace';
import { truthOf, withSizesNearData } from './worlds/truth';

/** Spent on experiments, these rows would cost a whole point. Probes use 0 and ±0.5, which no experiment may. */
const TERMS = { rows: 48_000, steps: 100, negligibleEffect: 0.15, smallestLevel: 1 };

export function openWorld(config: CausalConfig, seed: string): CausalWorld {
  // A world may be held across a wait, so it borrows no columns.
  const shared = new SharedCase(seed, new ColumnPool(0));
  const labels = shared.world.observables.map(({ label }) => label);
  // The world lists causes first. Its labels are shuffled, so their own order hides that.
  const variables = labels.toSorted();
  const named = (columns: Float64Array[]): Sample =>
    Object.fromEntries(variables.map((label) => [label, columns[labels.indexOf(label)]!]));

  return {
    variables,
    terms: TERMS,
    observe: (step, rows) => named(shared.population(`noise/step/${step}`).observe(rows)),

    intervene(step, { variable, low, high, rows }) {
      const arm = (noise: string, level: number) =>
        named(
          shared.population(`noise/step/${step}/${noise}`).intervene(labels.indexOf(variable), level, rows),
        );
      return { low: arm('low', low), high: arm(config.pairedArms ? 'low' : 'high', high) };
    },

    score(effects, { experimentRows }) {
      const model = labels.map(() => labels.map(() => 0));
      for (const { cause, effect, size } of effects)
        model[labels.indexOf(cause)]![labels.indexOf(effect)] = size;
      const metrics = scoresOf(accuracyOf(model, shared.probes), experimentRows);
      return { metrics, probes: probeResults(shared, model).map((probe) => ({ ...probe })) };
    },

    truth: () => withSizesNearData(shared, truthOf(shared)),

    demonstrate(strategy) {
      const { metrics, trace } = runOn(shared, { config, strategy, seed, trace: true });
      return { metrics, trace };
    },
  };
}
