import { type Metric, UNBOUNDED } from '@heldout/contracts';
import type { Case } from '@heldout/scoring';
import type { ExternalConfig } from './config';
import type { DeclaredMetric } from './declared-metric';

/** A metric, and how to get it from a reply. */
export type Measure = Metric & Pick<DeclaredMetric, 'within' | 'of'>;

const PREFERENCE: Metric = {
  name: 'preference',
  direction: 'max',
  min: -1,
  max: 1,
  description:
    "1 where the judge prefers its output to the champion's, -1 where it prefers the champion's, and 0 for a tie.",
};

export function measuresOf({ metrics = [], evaluatorPin, caps }: ExternalConfig): Measure[] {
  if (evaluatorPin?.pairwise) return [preferenceAs(metrics[0])];
  return metrics.map(({ direction = 'max', min, max, clip, unit, ...rest }) => {
    if (rest.within !== undefined) return { ...rest, direction: 'max', min: 0, max: 1 };
    if (max !== undefined) return { ...rest, direction, min: min!, max, ...(clip && { clip }) };
    const bounds =
      caps && Object.hasOwn(caps.metrics, rest.name)
        ? caps.metrics[rest.name]!
        : { min: min ?? -UNBOUNDED, max: UNBOUNDED };
    return { ...rest, direction, ...bounds, clip: true, autoCap: true };
  });
}

export function metricsOf(config: ExternalConfig): Metric[] {
  return measuresOf(config).map(({ within, of, ...metric }) =>
    within === undefined
      ? metric
      : { description: `1 where ${of ?? metric.name} is at most ${within}.`, ...metric },
  );
}

/** A metric with `within` is a share, whatever its value is measured in. */
export function unitsOf({ metrics = [] }: ExternalConfig): Record<string, string> {
  return Object.fromEntries(
    metrics.flatMap(({ name, unit, within }) => (unit && within === undefined ? [[name, unit]] : [])),
  );
}

/** Its scale is fixed, so that a margin means the same in every arena. */
function preferenceAs(declared: DeclaredMetric | undefined): Metric {
  const { name, description } = { ...PREFERENCE, ...declared };
  return { ...PREFERENCE, name, description };
}

export function sliceOf({ row }: Case, { sliceField, balanceField }: ExternalConfig): string | null {
  const slice = row?.[balanceField ?? sliceField];
  return typeof slice === 'string' || typeof slice === 'number' || typeof slice === 'boolean'
    ? String(slice) || null
    : null;
}
