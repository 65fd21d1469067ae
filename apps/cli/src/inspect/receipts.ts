import {
  describeAudits,
  type ClientFlags,
  connect,
  describeDiff,
  describeReceipt,
  describeScores,
  describeSlices,
  failureOf,
  printResult,
  slicesOf,
  unlessMissing,
  withClientFlags,
  withPageFlags,
} from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { fullVerdictOf, HashPrefix, type Receipt, type ReceiptsQuery } from '@heldout/contracts';
import { signed, table, withNextPage } from '@heldout/wording';
import type { Command } from 'commander';

export function addReceipts(program: Command): void {
  withClientFlags(withPageFlags(program.command('receipts [arena-or-id]')))
    .description('list receipts, newest first, or show one')
    .option('--arena <arena>', "only this arena's")
    .option('--verdict <verdict>', 'such as promoted, passed, refused, frontier or dominated')
    .option('--dissent', 'only those from which an auditor dissents')

    .action(
      async (
        subject: string | undefined,
        { arena, verdict, dissent, limit, cursor, ...flags }: ClientFlags & ReceiptsQuery,
      ) => {
        const client = connect(flags);
        if (subject !== undefined && (await meansAReceipt(client, subject))) {
          const receipt = await client.receipt(subject);
          const failure = await failureOf(client, receipt);
          const slices = flags.json ? undefined : await slicesOf(client, receipt);
          return printResult(
            flags,
            receipt,
            () => describeReceipt(receipt, failure) + describeSlices(slices),
          );
        }
        const page = await client.receipts({
          arena: subject ?? arena,
          verdict,
          dissent,
          limit,
          cursor,
        });
        printResult(flags, page, ({ items, next }) => withNextPage(listReceipts(items), next));
      },
    );
}

/** An arena may be named like the start of an id, as "2024" is, and then the arena is meant. */
async function meansAReceipt(client: HeldoutClient, subject: string): Promise<boolean> {
  if (!HashPrefix.safeParse(subject).success) return false;
  const { arenas } = await client.me();
  return arenas ? !arenas.includes(subject) : !(await unlessMissing(client.arena(subject)));
}

function listReceipts(receipts: Receipt[]): string {
  if (receipts.length > 0 && receipts.every(({ body }) => body.purpose === 'frontier'))
    return listPlaces(receipts);
  return table(
    ['at', 'arena', 'verdict', 'reason', 'gain', 'cases', 'audit', 'change', 'receipt'],
    receipts.map((receipt) => {
      const { at, arena, body, details, id } = receipt;
      return [
        at,
        arena,
        fullVerdictOf({ body, details }),
        ...(details
          ? [details.reason, body.purpose === 'frontier' ? '' : signed(details.gain.mean), details.cases]
          : ['hidden', '', '']),
        describeAudits(receipt),
        describeDiff(body.diff),
        id,
      ];
    }),
  );
}

/** A design has scores, and no gain over a champion. */
function listPlaces(receipts: Receipt[]): string {
  return table(
    ['at', 'arena', 'name', 'verdict', 'scores', 'audit', 'change', 'receipt'],
    receipts.map((receipt) => {
      const { at, arena, body, details, id, proposal } = receipt;
      const scores = fullVerdictOf({ body, details }) === 'crashed' ? {} : details?.means['challenger'];
      return [
        at,
        arena,
        proposal?.name ?? '',
        fullVerdictOf({ body, details }),
        scores ? describeScores(scores) : 'hidden',
        describeAudits(receipt),
        describeDiff(body.diff),
        id,
      ];
    }),
  );
}
