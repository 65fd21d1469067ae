import { z } from 'zod';
import { Wear } from './case-sets';
import { Hash } from './scalars';

const UsedSet = z.strictObject({ hash: Hash, name: z.string().max(300), size: z.int().min(0).max(1e9) });
export type UsedSet = z.infer<typeof UsedSet>;

const Count = z.int().min(0).max(1e9);

export const ArenaUse = z
  .strictObject({
    trials: Count.describe("Those that spent the arena's alpha."),
    alphaSpent: z.number().min(0),
    families: z
      .array(
        z.strictObject({
          sets: z.array(UsedSet).min(1),
          wear: Wear.extend({
            trials: Count,
            promotions: Count,
            share: z.number().positive().max(1),
            sincePromotion: Count,
          }),
        }),
      )
      .describe('Its private sets, among which those with cases in common wear as one.'),
    reserves: z.array(UsedSet).describe('Those that are spent.'),
  })
  .describe('All that the trials of an arena have used up.');
export type ArenaUse = z.infer<typeof ArenaUse>;

const Guess = z.int().min(0).max(100_000);

export const NewReview = z
  .strictObject({
    later: z
      .strictObject({ head: Hash, use: ArenaUse })
      .optional()
      .describe(
        'The last entry of an export that was made between the backup and the restore, and what it shows.',
      ),
    lostTrials: Guess.optional().describe('Without one: at most how many trials began after the backup.'),
    lostPromotions: Guess.optional().describe('At most how many of those won.'),
    reserveUnused: z.boolean().optional().describe('The reserve counts as spent unless this is set.'),
  })
  .refine(({ later, lostTrials }) => (later === undefined) !== (lostTrials === undefined), {
    error: 'must have either `later` or `lostTrials`',
  })
  .refine(({ lostTrials = 0, lostPromotions = 0 }) => lostPromotions <= lostTrials, {
    error: 'cannot have more lost promotions than lost trials',
  });
export type NewReview = z.infer<typeof NewReview>;
