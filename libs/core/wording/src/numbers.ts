/** Four decimals suit scores near 1; anything much smaller keeps its leading digits. */
export function decimal(value: number): string {
  return value !== 0 && Math.abs(value) < 0.0001 ? value.toExponential(1) : value.toFixed(4);
}

export const signed = (value: number): string => (value >= 0 ? '+' : '') + decimal(value);

export const count = (value: number): string => Math.round(value).toLocaleString('en-US');

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export const brief = (value: number): string => String(Number(value.toPrecision(3)));

/** A design's scores come in any unit, so they keep digits and not decimals. */
export const figure = (value: number): string => String(Number(value.toPrecision(6)));

export const signedFigure = (value: number): string =>
  (value >= 0 ? '+' : '') + String(Number(value.toPrecision(4)));

export const shortId = (id: string): string => id.slice(0, 12);

export function duration(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** In powers of 1,000, as disks and buckets are sold. */
export function byteSize(bytes: number): string {
  const units = ['kB', 'MB', 'GB', 'TB'];
  const power = units.findLastIndex((_, index) => bytes >= 999.5 * 1000 ** index);
  return power < 0 ? counted(bytes, 'byte') : `${brief(bytes / 1000 ** (power + 1))} ${units[power]!}`;
}
