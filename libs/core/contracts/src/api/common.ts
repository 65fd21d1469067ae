import { z } from 'zod';
import { LIMITS } from '../limits';
import { lenientNumber } from '../scalars';

export const pageOf = <T extends z.ZodType>(item: T) =>
  z.object({
    items: z.array(item),
    next: z.string().nullable().describe('Pass as `cursor` for the next page.'),
  });
export interface Page<T> {
  items: T[];
  next: string | null;
}

export const PageQuery = z.strictObject({
  cursor: z.string().max(200).optional(),
  limit: lenientNumber(z.int().min(1).max(LIMITS.pageSize)).default(50),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const Since = z.iso.datetime({ offset: true, error: 'must be a time such as 2027-01-31T08:00:00Z' });

export const WaitQuery = z.strictObject({
  wait: lenientNumber(z.number().min(0).max(LIMITS.waitSeconds))
    .default(0)
    .describe('Hold the reply for up to this many seconds, until the work ends.'),
});
export type WaitQuery = z.infer<typeof WaitQuery>;

export const Progress = z.object({ cases: z.int().describe('Cases counted so far.'), maxCases: z.int() });

export const Warnings = z
  .array(z.string())
  .optional()
  .describe('At submission: what was left out, may be misspelt, or cannot be scored.');
