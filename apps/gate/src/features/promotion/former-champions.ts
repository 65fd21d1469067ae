import type { Details, PromotionBody, RegistrationBody, VerdictBody } from '@heldout/contracts';
import { FormerBest } from '@heldout/ledger';
import type { Transaction } from '@heldout/store';

/** Follows an arena's reigns as a verifier follows its ledger. */
export async function formerBestIn(db: Transaction, arenaName: string): Promise<FormerBest> {
  const best = new FormerBest();
  for (const { seq, strategyId } of await db.reign.findMany({
    where: { arenaName },
    orderBy: { seq: 'asc' },
  })) {
    const { kind, hash, body } = await db.entry.findUniqueOrThrow({
      where: { arenaName_seq: { arenaName, seq } },
    });
    const receiptId =
      kind === 'promotion' ? (JSON.parse(body) as PromotionBody).receipt : kind === 'verdict' && hash;
    best.crown(strategyId, receiptId ? await winIn(db, receiptId) : undefined);
  }
  return best;
}

async function winIn(db: Transaction, receiptId: string) {
  const bodyOf = async <Body>(hash: string) =>
    JSON.parse((await db.entry.findUniqueOrThrow({ where: { hash } })).body) as Body;
  const { details } = await db.receipt.findUniqueOrThrow({ where: { id: receiptId } });
  return {
    registration: await bodyOf<RegistrationBody>((await bodyOf<VerdictBody>(receiptId)).registration),
    means: (JSON.parse(details) as Details).means,
  };
}
