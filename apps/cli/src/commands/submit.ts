import type { NewProposal } from '@heldout/contracts';
import type { Command } from 'commander';
import { type StrategyFlags, strategyPatchOf, valueOf, withStrategyFlags } from '../arguments';
import { withCodeNamed } from '../code-file';
import { type ClientFlags, connect, withClientFlags } from '../connect';
import { printResult } from '../output/print';
import { describeDiff } from '../output/receipt';
import { awaitOutcome, describeOutcome, exitCodeOf, withReceipt } from '../verdicts';

interface SubmitFlags extends ClientFlags, StrategyFlags {
  name?: string;
  parent?: string;
  hypothesis?: string;
  idempotencyKey?: string;
  dryRun?: boolean;
  wait: boolean;
}

export function addSubmit(program: Command): void {
  withClientFlags(withStrategyFlags(program.command('submit <arena>')))
    .description('propose a challenger and wait: exits 0 if promoted, 10 if refused, 11 if inconclusive')
    .option('--name <name>', 'a name for the proposal')
    .option('--parent <id>', 'the strategy to lay the changes over (default: the champion)')
    .option('--hypothesis <text>', 'why it should win: text, or a JSON object')
    .option('--idempotency-key <key>', 'the same key returns the first proposal')
    .option('--dry-run', 'only validate')
    .option('--no-wait', 'exit 0 as soon as it is accepted')
    .action(submit);
}

async function submit(arena: string, flags: SubmitFlags): Promise<void> {
  const patch = strategyPatchOf(flags);
  const client = connect(flags);
  const body: NewProposal = {
    ...(await withCodeNamed(client, arena, patch)),
    name: flags.name,
    parent: flags.parent,
    hypothesis: hypothesisOf(flags),
  };
  if (flags.dryRun) {
    printResult(flags, await client.dryRun(arena, body), ({ diff }) => `Valid. ${describeDiff(diff)}`);
    return;
  }

  const proposal = await client.propose(arena, body, flags.idempotencyKey && encodeURI(flags.idempotencyKey));
  const outcome = await (flags.wait ? awaitOutcome(client, proposal.id) : withReceipt(client, proposal));
  printResult(flags, outcome, describeOutcome);
  if (flags.wait) process.exitCode = exitCodeOf(outcome);
}

function hypothesisOf({ hypothesis }: SubmitFlags): NewProposal['hypothesis'] {
  return hypothesis?.trimStart().startsWith('{')
    ? (valueOf(hypothesis) as NewProposal['hypothesis'])
    : hypothesis;
}
