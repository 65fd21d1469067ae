import type { GateEvent, JsonObject } from '@heldout/contracts';
import type { EventRow } from '@heldout/store';

export const eventOf = ({ number, type, arenaName, subject, at, data }: EventRow): GateEvent => ({
  id: String(number),
  type,
  arena: arenaName,
  subject,
  at: at.toISOString(),
  data: JSON.parse(data) as JsonObject,
});
