import { bytesOf, type ClientFlags, printResult } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import type { ArenaUse } from '@heldout/contracts';
import { VerifyingKey } from '@heldout/ledger';
import { UsageError } from '@heldout/platform';
import { counted } from '@heldout/wording';
import { describeVerification, verifyStream } from '../inspect/ledger/verify';

interface Later {
  arena: string;
  head: string;
  /** The time of its last entry. */
  at: string;
  champion: string;
  use: ArenaUse;
}

/** Every file is verified, under this gate's keys, before any arena is opened. */
export async function reviewExports(
  client: HeldoutClient,
  files: string[],
  flags: ClientFlags & { reserveUnused?: boolean },
): Promise<void> {
  const keys = (await client.keys()).map(({ publicKeyPem }) => new VerifyingKey(publicKeyPem));
  const exports: Later[] = [];
  for (const file of files) exports.push(await readExport(file, keys));
  if (new Set(exports.map(({ arena }) => arena)).size < exports.length)
    throw new UsageError('Two of the files are of one arena. Give only its last export.');

  const items = [];
  for (const { arena, head, at, champion, use } of exports) {
    const before = await client.arena(arena);
    await client.review(arena, { later: { head, use }, reserveUnused: flags.reserveUnused });
    const spentReserves = (await client.caseSets(arena)).filter(
      ({ role, trials }) => role === 'reserveCases' && trials > 0,
    ).length;
    const lostChampion = champion === before.champion.id ? null : champion;
    items.push({
      arena,
      upTo: at,
      lostTrials: use.trials - before.budget.trials,
      spentReserves,
      lostChampion,
    });
  }
  printResult(flags, { items }, (result) =>
    result.items
      .flatMap(({ arena, upTo, lostTrials, spentReserves, lostChampion }) => [
        `${arena}: open, and charged for ${counted(lostTrials, 'lost trial')} up to ${upTo}.`,
        ...(spentReserves > 0 ? [`  ${counted(spentReserves, 'reserve')} spent.`] : []),
        ...(lostChampion
          ? [`  Its champion had become ${lostChampion}, which the export holds. That must win again.`]
          : []),
      ])
      .join('\n'),
  );
}

async function readExport(file: string, keys: VerifyingKey[]): Promise<Later> {
  let at = '';
  let use: ArenaUse | undefined;
  const report = await verifyStream(bytesOf(file), {
    keys,
    onEntry: (entry) => (at = entry.at),
    onUse: (found) => (use = found),
  });
  if (!report.ok) throw new UsageError(`${file} ${describeVerification(report)} No arena was opened.`);
  return { arena: report.arena, head: report.head, champion: report.champion, at, use: use! };
}
