import type { Design } from '../design';
import { METRES_A_MM } from './constants';
import { geometryOf } from './geometry';

/** A design that is exactly at a limit must not fail by rounding. */
const SLACK = 1e-9;

const shown = (value: number) => Number(value.toPrecision(6));

const atMost = (what: string, value: number, limit: number) =>
  value > limit + SLACK ? [`${what} is ${shown(value)}, and may be at most ${limit}.`] : [];

const atLeast = (what: string, value: number, limit: number) =>
  value < limit - SLACK ? [`${what} is ${shown(value)}, and must be at least ${limit}.`] : [];

export function violationsOf(design: Design): string[] {
  const { length_mm, width_mm, height_mm, thickness_mm } = design;
  return [
    ...atMost('length_mm', length_mm, 40),
    ...atMost('width_mm', width_mm, 40),
    ...atMost('height_mm', height_mm, 20),
    ...atLeast('thickness_mm', thickness_mm, 0.3),
    ...atMost('height_mm / thickness_mm', height_mm / thickness_mm, 30),
    ...atLeast('The gap between fins in mm', geometryOf(design).pitch / METRES_A_MM - thickness_mm, 0.3),
  ];
}
