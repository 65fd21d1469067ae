import type { JsonObject } from '@heldout/contracts';
import type { Convection } from './convection';
import type { Field } from './field';

/** What a model makes of a design. */
export interface Analysis {
  resistance: number;
  /** Terms in K/W that add up to `resistance`. */
  resistances: Record<string, number>;
  convection: Convection;
  field: () => Field;
  /** What else the model can tell. */
  notes?: JsonObject;
}
