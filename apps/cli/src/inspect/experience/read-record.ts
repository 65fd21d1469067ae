import { contentOf } from '@heldout/contracts';
import { visitVerified } from '../ledger/verified-lines';
import { Replay } from './replay';
import type { PromotionStep, Step } from './step';

/** Goes through an export's receipts and promotions in order. */
export async function readRecord(
  bytes: AsyncIterable<Uint8Array>,
  visit: (step: Step | PromotionStep, replay: Replay) => Promise<void> | void,
): Promise<Replay> {
  const replay = new Replay();
  await visitVerified(bytes, async (line) => {
    if (line.type === 'strategy') replay.offer({ id: line.id, ...contentOf(line) });
    const step = line.type === 'entry' && replay.apply(line);
    if (step) await visit(step, replay);
  });
  return replay;
}
