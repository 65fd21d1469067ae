import { isNamed } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import { z } from 'zod';

export const MARK_FILE = 'record.json';
export const INDEX_FILES = ['kg.json', 'results.tsv', 'frontier.json'] as const;
export type IndexFile = (typeof INDEX_FILES)[number];

/** Says whose record a folder or a commit holds, and how much of it. */
const Mark = z.object({
  format: z.literal('heldout-experience'),
  v: z.literal(1),
  arena: z.string(),
  receipts: z.int().min(0),
  /** Of passed checks, each of which is a revision of its own. Absent while there is none. */
  promotions: z.int().min(1).optional(),
  /** The last receipt or promotion, or the arena's first entry. Each vouches for all before it. */
  head: z.string(),
  /** How many of the receipts came without their scores. */
  hidden: z.int().min(0),
});
export type Mark = z.infer<typeof Mark>;

export const markOf = (progress: Omit<Mark, 'format' | 'v'>): Mark => ({
  format: 'heldout-experience',
  v: 1,
  ...progress,
});

export const revisionsIn = (mark: Mark | undefined): number =>
  (mark?.receipts ?? 0) + (mark?.promotions ?? 0);

export function readMark(text: string, place: string, arena: string): Mark {
  let mark: Mark;
  try {
    mark = Mark.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${place} has a ${MARK_FILE} that this release did not write. Choose a new folder.`);
  }
  if (!isNamed(mark.arena, arena))
    throw new UsageError(`${place} holds the record of the arena "${mark.arena}". Choose another folder.`);
  return mark;
}

/** `reached` is where the ledger stands after as many revisions as are `held`, or at its end if it has fewer. */
export function assertContinues(held: Mark, reached: Mark, place: string): void {
  if (held.head !== reached.head)
    throw new UsageError(
      `This ledger does not continue the one in ${place}: it is another gate's, or has lost entries. Choose a new folder.`,
    );
  if (held.hidden !== reached.hidden)
    throw new UsageError(
      `${place} was written with a token that sees ${held.hidden < reached.hidden ? 'more' : 'fewer'} scores than this one. Use such a token, or a new folder.`,
    );
}
