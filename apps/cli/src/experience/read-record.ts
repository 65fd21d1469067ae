import type { Details, Entry, StoredStrategy } from '@heldout/contracts';
import { verifyExport } from '@heldout/ledger';
import { linesOf } from '../ledger/lines';
import { describeVerification } from '../ledger/verify';
import { Replay, type Step } from './replay';

type Line =
  | ({ type: 'strategy' } & StoredStrategy)
  | ({ type: 'entry'; details?: Details } & Entry)
  | { type: 'header' };

/** Goes through an export's receipts in order. A line is used only once the verifier has accepted it. */
export async function readRecord(
  bytes: AsyncIterable<Uint8Array>,
  visit: (step: Step, replay: Replay) => Promise<void> | void,
): Promise<Replay> {
  const replay = new Replay();
  async function* accepted() {
    for await (const text of linesOf(bytes)) {
      yield text;
      if (text.trim() === '') continue;
      const line = JSON.parse(text) as Line;
      if (line.type === 'strategy') replay.offer({ id: line.id, params: line.params, files: line.files });
      const step = line.type === 'entry' && replay.apply(line);
      if (step) await visit(step, replay);
    }
  }
  const report = await verifyExport(accepted());
  if (!report.ok) throw new Error(`The ledger does not verify. ${describeVerification(report)}`);
  return replay;
}
