import { randomUUID } from 'node:crypto';
import { emptyDraft, SCREENING_CASES } from '@heldout/agents';
import {
  type ChangeFlags,
  type ClientFlags,
  connect,
  describeOutcome,
  EXIT,
  exitCodeOf,
  printResult,
  readChanges,
  sendAhead,
  withCodeNamed,
} from '@heldout/cli-kit';
import { UsageError } from '@heldout/platform';
import { describeDraft, describeEdit, reportOnDraft } from './draft-output';
import { type DraftFileFlags, openDraft, openDraftFile } from './open-draft';

export type DraftFlags = ClientFlags & DraftFileFlags;
export type AddEditFlags = DraftFlags & ChangeFlags & { name?: string; hypothesis?: string; cases?: number };
export type SubmitDraftFlags = DraftFlags & { name?: string; force?: boolean };

export async function showDraft(arena: string, flags: DraftFlags): Promise<void> {
  const client = connect(flags);
  const report = reportOnDraft(await openDraft(client, await client.arena(arena), flags));
  printResult(flags, report, () => [...report.edits.map(describeEdit), describeDraft(report)].join('\n'));
}

export async function addEdit(arena: string, flags: AddEditFlags): Promise<void> {
  if (!(flags.set ?? flags.file ?? flags.dir ?? flags.git))
    throw new UsageError('Give the edit with --set, --file, --dir or --git.');
  const { name, hypothesis, cases = SCREENING_CASES } = flags;
  const changes = await readChanges(flags);
  const client = connect(flags);
  const patch = await withCodeNamed(client, arena, changes.patch);
  const drafter = await openDraft(client, await client.arena(arena), flags);
  if (drafter.draft.onTrial)
    throw new UsageError(`The draft is on trial. "heldout draft submit ${arena}" waits for the verdict.`);

  await sendAhead(client, arena, changes, flags);
  const edit = await drafter.screen({ ...patch, name, hypothesis }, { cases, seed: randomUUID() });
  const draft = reportOnDraft(drafter);
  printResult(flags, { edit, draft }, () => `${describeEdit(edit)}\n${describeDraft(draft)}`);
  if (edit.outcome === 'dropped') process.exitCode = EXIT.refused;
}

export async function submitDraft(arena: string, flags: SubmitDraftFlags): Promise<void> {
  const client = connect(flags);
  const drafter = await openDraft(client, await client.arena(arena), flags);
  const before = reportOnDraft(drafter);
  if (!before.gain) throw new UsageError('The draft holds no edit. "heldout draft add" screens one.');
  if (!before.isOnTrial && !before.isWorthATrial && !flags.force)
    throw new UsageError(`${describeDraft(before)} No trial was spent; --force spends one.`);

  const { proposal, receipt, problem } = await drafter.submit(flags.name);
  if (!proposal) throw new UsageError(`The gate found the draft invalid. ${problem ?? ''}`);
  const outcome = { ...proposal, receipt };
  const draft = reportOnDraft(drafter);
  printResult(flags, { ...outcome, draft }, () => `${describeOutcome(outcome)}\n${describeDraft(draft)}`);
  process.exitCode = exitCodeOf(outcome);
}

export async function clearDraft(name: string, flags: DraftFlags): Promise<void> {
  const arena = await connect(flags).arena(name);
  const file = openDraftFile(arena, flags);
  // Reading it first spares a file that is no draft.
  const dropped = file.read()?.strategy.id ?? null;
  file.save(emptyDraft(arena));
  printResult(flags, { dropped }, () => 'The draft is the champion again.');
}
