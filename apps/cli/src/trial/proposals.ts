import {
  awaitOutcome,
  type ClientFlags,
  connect,
  describeOutcome,
  exitCodeOf,
  printError,
  printResult,
  withClientFlags,
  withPageFlags,
  withReceipt,
} from '@heldout/cli-kit';
import type { Proposal, ProposalsQuery } from '@heldout/contracts';
import { costOfRetrying } from '@heldout/summaries';
import { table, withNextPage } from '@heldout/wording';
import type { Command } from 'commander';
import { cancellingCost } from './cancelling-cost';

export function addProposals(program: Command): void {
  const proposals = program.command('proposals').description('list, wait for, cancel and retry proposals');

  withClientFlags(withPageFlags(proposals.command('list <arena>', { isDefault: true })))
    .description('newest first')
    .option('--status <status>', 'queued, running, decided, failed or cancelled')

    .action(async (arena: string, { status, limit, cursor, ...flags }: ClientFlags & ProposalsQuery) => {
      printResult(
        flags,
        await connect(flags).proposals(arena, { status, limit, cursor }),
        ({ items, next }) => withNextPage(listProposals(items), next),
      );
    });

  withClientFlags(proposals.command('wait <id>'))
    .description('wait for its end, and exit as submit does')
    .action((id: string, flags: ClientFlags) => waitAndReport(id, flags));

  withClientFlags(proposals.command('retry <id>'))
    .description(
      "run a failed proposal's unscored cases, or a new trial if the champion has changed; exits as submit does",
    )
    .action(async (id: string, flags: ClientFlags) => {
      const client = connect(flags);
      const failed = await client.proposal(id);
      const cost = failed.status === 'failed' && costOfRetrying(failed, await client.arena(failed.arena));
      if (cost) printError(cost);
      await client.retryProposal(id);
      await waitAndReport(id, flags);
    });

  withClientFlags(proposals.command('cancel <id>'))
    .description('cancel it; alpha that it has spent stays spent')
    .action(async (id: string, flags: ClientFlags) => {
      const client = connect(flags);
      const cost = await cancellingCost(client, id);
      printResult(flags, await withReceipt(client, await client.cancelProposal(id)), describeOutcome);
      if (cost) printError(cost);
    });
}

async function waitAndReport(id: string, flags: ClientFlags): Promise<void> {
  const outcome = await awaitOutcome(connect(flags), id);
  printResult(flags, outcome, describeOutcome);
  process.exitCode = exitCodeOf(outcome);
}

function listProposals(proposals: Proposal[]): string {
  return table(
    ['proposal', 'submitted', 'by', 'name', 'status', 'cases', 'reason'],
    proposals.map(({ id, createdAt, proposer, name, status, verdict, progress, reason, cause }) => [
      id,
      createdAt,
      proposer.name,
      name ?? '',
      verdict ?? status,
      `${progress.cases ?? ''}${progress.recount && status === 'running' ? `, recount ${progress.recount}` : ''}`,
      reason ?? cause ?? '',
    ]),
  );
}
