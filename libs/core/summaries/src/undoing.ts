import type { Undoing } from '@heldout/contracts';

export const UNDONE_WORDS: Record<Undoing['cause'], string> = {
  rollback: 'rolled back',
  displacement: 'displaced',
  terms: 'outdated',
};

export function undoingInWords(undone: Undoing): string {
  if (undone.cause === 'terms')
    return "The arena's config, cases or policy has changed since, and its frontier began again without this design.";
  if (undone.cause === 'displacement')
    return `It has left the frontier: ${undone.name ?? 'a later design'} displaced it.`;
  return `${undone.by} rolled this promotion back${undone.reason ? `: “${undone.reason}”` : ', and gave no reason.'}`;
}
