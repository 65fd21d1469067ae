import { copyOf, fixed, free, isUsed, type Sum, type Term, termsIn, type Value } from './shape';

const CANCELS_WITHIN = 1e-7;

/** The same function in a plainer form, such as `1/(v - 2)` for `1/(v*(1 - 2/v))`. It is for writing, and not for fitting. */
export function multipliedThrough(original: Sum, isPositive: readonly boolean[]): Sum {
  const sum = copyOf(original);
  for (const term of termsIn(sum))
    for (const { inner, power } of term.factors.filter(({ kind }) => kind === 'group'))
      for (const variable of [...isPositive.keys()].filter((each) => isPositive[each])) {
        const holders: [Term, number][] = [
          [term, -power.value],
          ...inner.map((each): [Term, number] => [each, 1]),
        ];
        const after = (shift: number) =>
          holders.map(([{ powers }, times]) => moved(powers[variable]!, times * shift));
        const shifts = [0, ...inner.map(({ powers }) => -powers[variable]!.value)];
        const plainest = shifts
          .map(after)
          .reduce((best, each) => (clutterOf(each) < clutterOf(best) ? each : best));
        for (const [index, [{ powers }]] of holders.entries()) powers[variable] = plainest[index]!;
      }
  return sum;
}

function moved(power: Value, by: number): Value {
  if (by === 0) return power;
  const value = power.value + by;
  const plain = Math.round(2 * value) / 2;
  return Math.abs(value - plain) < CANCELS_WITHIN ? fixed(plain + 0) : free(value);
}

/** Inside a group, a division reads worse than a product. */
const clutterOf = (powers: Value[]) =>
  powers.reduce(
    (sum, power, index) => sum + Number(isUsed(power)) + (index > 0 && power.value < 0 ? 0.5 : 0),
    0,
  );
