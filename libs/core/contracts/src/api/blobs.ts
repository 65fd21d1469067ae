import { z } from 'zod';
import { LIMITS } from '../limits';
import { ArenaName, Hash } from '../scalars';
import { BlobFile } from '../strategy';

export const BlobOffer = z.strictObject({
  blobs: z
    .record(z.string(), BlobFile)
    .refine((blobs) => Object.keys(blobs).length <= LIMITS.strategyBlobs, {
      error: `may have ${LIMITS.strategyBlobs} files`,
    })
    .describe('As a strategy will name them.'),
  arena: ArenaName.optional().describe('Where they are bound. If it takes no blobs, that is said at once.'),
});
export type BlobOffer = z.infer<typeof BlobOffer>;

export const MissingBlobs = z.object({ missing: z.array(Hash).describe('Those that this token must send.') });
export type MissingBlobs = z.infer<typeof MissingBlobs>;
