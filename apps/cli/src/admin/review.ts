import { type ClientFlags, connect, printResult, wholeNumber, withClientFlags } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import type { Arena, Token } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import { counted } from '@heldout/wording';
import type { Command } from 'commander';
import { listTokens } from './tokens';

interface EstimateFlags extends ClientFlags {
  all?: boolean;
  lostTrials: number;
  lostPromotions?: number;
  reserveUnused?: boolean;
}

type TokenFlags = ClientFlags & { all?: boolean; team?: string };

export function addReview(program: Command): void {
  const review = program
    .command('review')
    .description('after a restore, reopen the tokens and arenas that it shut');

  withClientFlags(review.command('list', { isDefault: true }))
    .description('list what is still shut')
    .option('--team <team>', "as the operator, another team's tokens")
    .action(async (flags: TokenFlags) => {
      const client = connect(flags);
      const arenas = flags.team === undefined ? await shutArenas(client) : [];
      printResult(flags, { tokens: await shutTokens(client, flags), arenas }, (shut) =>
        describeShut(shut, flags),
      );
    });

  withClientFlags(review.command('tokens [ids...]'))
    .description('reopen tokens; revoke first those that were revoked after the backup')
    .option('--all', 'every one that is still shut')
    .option('--team <team>', "as the operator, with --all: another team's")
    .action(async (ids: string[], flags: TokenFlags) => {
      const client = connect(flags);
      const items: Token[] = [];
      for (const id of await chosen(ids, flags, async () =>
        (await shutTokens(client, flags)).map((each) => each.id),
      ))
        items.push(await client.reopenToken(id));
      printResult(flags, { items }, () =>
        items.length > 0 ? `Reopened:\n${listTokens(items)}` : 'No token is shut.',
      );
    });

  withClientFlags(review.command('exports <files...>'))
    .description('charge arenas for what their last exports before the restore show, and open them')
    .option(
      '--reserve-unused',
      'nobody has used its reserve since its export; otherwise that counts as spent',
    )
    .action(async (files: string[], flags: ClientFlags & { reserveUnused?: boolean }) => {
      const { reviewExports } = await import('./review-exports');
      await reviewExports(connect(flags), files, flags);
    });

  withClientFlags(review.command('arenas [names...]'))
    .description('without an export: charge arenas for an estimate of what was lost, and open them')
    .option('--all', 'every one that is still shut')
    .requiredOption(
      '--lost-trials <n>',
      'at most how many trials each began after the backup',
      wholeNumber(0, 100_000),
    )
    .option(
      '--lost-promotions <n>',
      'at most how many of those won; needed unless none was lost',
      wholeNumber(0, 100_000),
    )
    .option('--reserve-unused', 'nobody has used its reserve since; otherwise that counts as spent')
    .action(async (names: string[], flags: EstimateFlags) => {
      const { lostTrials, lostPromotions, reserveUnused } = flags;
      if (lostTrials > 0 && lostPromotions === undefined)
        throw new UsageError(
          'Give --lost-promotions too, since a promotion wears a set far more than a refusal.',
        );
      const client = connect(flags);
      const items: Arena[] = [];
      for (const name of await chosen(names, flags, () => shutArenas(client)))
        items.push(await client.review(name, { lostTrials, lostPromotions, reserveUnused }));
      printResult(
        flags,
        { items },
        () => items.map((arena) => describeOpened(arena, flags)).join('\n') || 'No arena is shut.',
      );
    });
}

async function chosen(
  named: string[],
  { all }: { all?: boolean },
  every: () => Promise<string[]>,
): Promise<string[]> {
  if (named.length > 0 === Boolean(all)) throw new UsageError('Name some, or give --all.');
  return all ? every() : named;
}

const shutTokens = async (client: HeldoutClient, { team }: TokenFlags) =>
  (await client.tokens({ team })).filter(({ shut }) => shut);

const shutArenas = async (client: HeldoutClient) =>
  (await client.arenas()).filter(({ shut }) => shut).map(({ name }) => name);

const describeOpened = (
  { name, caseSets }: Arena,
  { lostTrials, lostPromotions = 0, reserveUnused }: EstimateFlags,
) =>
  `${name}: open, and charged for ${counted(lostTrials, 'lost trial')} with ${counted(lostPromotions, 'promotion')}.${caseSets.reserveCases && !reserveUnused ? ' Its reserve counts as spent.' : ''}`;

function describeShut(
  { tokens, arenas }: { tokens: Token[]; arenas: string[] },
  { team }: TokenFlags,
): string {
  const ofTokens = [
    'These tokens are shut, since any may have been revoked after the backup:',
    listTokens(tokens),
    'Revoke those that were, with "heldout tokens revoke ID".',
    team === undefined
      ? 'Then: heldout review tokens --all'
      : `Then reopen an admin, who reviews the team's other tokens and its arenas: heldout review tokens ID`,
  ];
  const ofArenas = [
    `These arenas begin no trial, since they may have forgotten some: ${arenas.join(', ')}`,
    'With the last export that was made before the restore: heldout review exports FILE',
    'Without one: heldout review arenas NAME --lost-trials N --lost-promotions N',
    'For the rest, if nobody used them: heldout review arenas --all --lost-trials 0',
  ];
  const parts = [...(tokens.length > 0 ? [ofTokens] : []), ...(arenas.length > 0 ? [ofArenas] : [])];
  return parts.map((lines) => lines.join('\n')).join('\n\n') || 'Nothing awaits a review.';
}
