export const count = (value: number): string => Math.round(value).toLocaleString('en-US');

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** Three decimals suit scores near 1. Anything much smaller keeps its leading digits. */
export function decimal(value: number): string {
  const size = Math.abs(value);
  const digits =
    size !== 0 && size < 0.01
      ? String(Number(size.toPrecision(2)))
      : size >= 1000
        ? count(size)
        : size.toFixed(3);
  return (value < 0 ? '−' : '') + digits;
}

/** Four significant digits, since neighbours on a frontier can differ by little. */
export const precise = (value: number): string =>
  (value < 0 ? '−' : '') +
  (Math.abs(value) >= 1000 ? count(Math.abs(value)) : String(Number(Math.abs(value).toPrecision(4))));

export const signed = (value: number, show = decimal): string => (value > 0 ? '+' : '') + show(value);

export const percent = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;

export const between = ({ low, high }: { low: number; high: number }, show = decimal): string =>
  `${show(low)} to ${show(high)}`;
