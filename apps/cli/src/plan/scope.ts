import type { Arena } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';

/** Checked before the pilot, which would spend evaluator calls on a forecast of the wrong rule. */
export function checkForecastable({ name, policy }: Arena): void {
  if (policy.rule === 'frontier')
    throw new UsageError(
      `plan does not forecast frontier arenas, and "${name}" is one. It models a trial against a single champion. To see scores, run: heldout practice ${name}`,
    );
}
