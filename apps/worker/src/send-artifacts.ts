import { blobIdOf, type BlobStore } from '@heldout/blobs';
import type { Artifact } from '@heldout/contracts';
import { mediaTypeOf, type ScoreSheet } from '@heldout/scoring';

/** Moves a sheet's files into `parcels`, and leaves their descriptions in their place. Returns their hashes. */
export async function sendArtifacts(sheet: ScoreSheet, parcels: BlobStore): Promise<string[]> {
  const hashes = new Set<string>();
  for (const [cell, { files, ...note }] of sheet.notes) {
    if (!files) continue;
    const artifacts: Artifact[] = [];
    for (const { name, base64 } of files) {
      const content = Buffer.from(base64, 'base64');
      const { hash, bytes } = await blobIdOf([content]);
      await parcels.put({ hash, bytes }, [content]);
      artifacts.push({ name, hash, mediaType: mediaTypeOf(content), bytes });
      hashes.add(hash);
    }
    sheet.notes.set(cell, { ...note, artifacts });
  }
  return [...hashes];
}
