import { type Guardrail, LIMITS, type Metric, type Policy, type Way } from '@heldout/contracts';
import { rangeOf } from './scores';

export interface PolicyProblem {
  /** A path inside the policy, such as `margin` or `guardrails.0.metric`. */
  field: string;
  message: string;
}

type Slices = Readonly<Record<string, number>>;

/** The rules add up squares of scores, which must neither overflow nor vanish. */
const LARGEST_BOUND = 1e100;
const NARROWEST_RANGE = 1e-100;

/** What keeps a well-formed policy from working with these metrics (the first is primary) and slices. */
export function policyProblems(policy: Policy, metrics: readonly Metric[], slices: Slices): PolicyProblem[] {
  const [primary] = metrics;
  return [
    ...at('margin', primary ? thresholdProblem(policy.margin, primary) : 'There is no metric to gain in.'),
    ...(policy.rule === 'frontier' ? frontierProblems(policy, metrics) : []),
    ...guardrailProblems('', [], policy.guardrails, policy, metrics, slices),
    ...(policy.ways ?? []).flatMap((way, index) => wayProblems(way, index, policy, metrics, slices)),
  ];
}

function guardrailProblems(
  prefix: string,
  inherited: readonly Guardrail[],
  guardrails: readonly Guardrail[],
  policy: Policy,
  metrics: readonly Metric[],
  slices: Slices,
): PolicyProblem[] {
  return guardrails.flatMap((guardrail, index) => {
    const field = `${prefix}guardrails.${index}`;
    const metric = metrics.find(({ name }) => name === guardrail.metric);
    return [
      ...(metric
        ? at(`${field}.maxDrop`, thresholdProblem(guardrail.maxDrop, metric))
        : at(`${field}.metric`, unknown('metric', guardrail.metric, namesOf(metrics)))),
      ...at(`${field}.slice`, sliceProblem(guardrail, slices)),
      ...at(field, repeatProblem(guardrail, [...inherited, ...guardrails.slice(0, index)], policy)),
    ];
  });
}

function wayProblems(
  way: Way,
  index: number,
  policy: Policy,
  metrics: readonly Metric[],
  slices: Slices,
): PolicyProblem[] {
  const prefix = `ways.${index}.`;
  const { name, margin = 0, guardrails = [] } = way;
  const metric = metrics.find((each) => each.name === way.metric);
  const isRepeat = policy.ways!.findIndex((other) => other.name === name) < index;
  const primary = metrics[0]?.name ?? '';
  const isGuarded = [way, ...policy.guardrails, ...guardrails].some((each) => each.metric === primary);
  const isTooMany = policy.guardrails.length + guardrails.length > LIMITS.guardrails;
  return [
    ...at(`${prefix}name`, isRepeat ? `There is a way "${name}" already.` : null),
    ...(metric
      ? at(`${prefix}margin`, thresholdProblem(margin, metric))
      : at(`${prefix}metric`, unknown('metric', way.metric, namesOf(metrics)))),
    ...at(
      `${prefix}guardrails`,
      isTooMany ? `With the policy's own, there may be ${LIMITS.guardrails}.` : null,
    ),
    ...at(
      `${prefix}guardrails`,
      isGuarded
        ? null
        : `This way would promote a challenger however bad its "${primary}". Add a guardrail such as {metric: ${primary}, maxDrop: 0.05}.`,
    ),
    ...guardrailProblems(prefix, policy.guardrails, guardrails, policy, metrics, slices),
  ];
}

const namesOf = (metrics: readonly Metric[]) => metrics.map(({ name }) => name);

function frontierProblems(
  { guardrails, objectives, ways }: Policy,
  metrics: readonly Metric[],
): PolicyProblem[] {
  const names = namesOf(metrics);
  const unbounded = metrics.find(({ autoCap }) => autoCap);
  const isTooWide = !objectives && metrics.length > LIMITS.objectives;
  const declared: NonNullable<Policy['objectives']> = objectives ?? names.map((metric) => ({ metric }));
  return [
    ...at(
      'guardrails',
      guardrails.length > 0
        ? 'A frontier has none. Make the metric an objective, or set guardrails to [].'
        : null,
    ),
    ...at('ways', ways ? 'A frontier has none, since it keeps every design that is best in some way.' : null),
    ...at(
      'rule',
      unbounded ? `A frontier has no champion to take a cap from, so "${unbounded.name}" needs a max.` : null,
    ),
    ...at(
      'objectives',
      isTooWide ? `Name at most ${LIMITS.objectives} of the metrics: ${names.join(', ')}.` : null,
    ),
    ...declared.flatMap(({ metric: name, margin = 0 }, index) => {
      const metric = metrics[names.indexOf(name)];
      const isRepeat = declared.findIndex((other) => other.metric === name) < index;
      if (!metric) return at(`objectives.${index}.metric`, unknown('metric', name, names));
      if (isRepeat) return at(`objectives.${index}.metric`, `"${name}" is an objective already.`);
      return at(`objectives.${index}.margin`, thresholdProblem(margin, metric));
    }),
  ];
}

function at(field: string, message: string | null): PolicyProblem[] {
  return message === null ? [] : [{ field, message }];
}

function thresholdProblem(threshold: number, metric: Metric): string | null {
  const { name, min, max } = metric;
  const range = rangeOf(metric);
  if (!(range >= NARROWEST_RANGE && min >= -LARGEST_BOUND && max <= LARGEST_BOUND)) {
    return `"${name}" runs from ${min} to ${max}, which is too narrow or too wide to test. Give it realistic bounds.`;
  }
  return threshold < range
    ? null
    : `Must be less than ${range}, because "${name}" runs from ${min} to ${max}.`;
}

function sliceProblem({ slice }: Guardrail, slices: Slices): string | null {
  if (slice === undefined) return null;
  if (!Object.hasOwn(slices, slice)) return unknown('slice', slice, Object.keys(slices));
  return slices[slice]! > 0 ? null : `No case falls in the slice "${slice}", so nothing could be promoted.`;
}

/** One metric may be guarded under both rules: tightly by its mean, and loosely with a guarantee. */
function repeatProblem(guardrail: Guardrail, earlier: readonly Guardrail[], policy: Policy): string | null {
  const first = earlier.findIndex(
    ({ metric, slice, rule = policy.rule }) =>
      metric === guardrail.metric && slice === guardrail.slice && rule === (guardrail.rule ?? policy.rule),
  );
  return first < 0 ? null : `Repeats the metric, slice and rule of guardrail ${first}. Keep one of the two.`;
}

function unknown(kind: string, name: string, known: readonly string[]): string {
  const choices = known.length > 0 ? `The ${kind}s are: ${known.join(', ')}.` : `This arena has no ${kind}s.`;
  return `There is no ${kind} "${name}". ${choices}`;
}
