import {
  type ClientFlags,
  wholeNumber,
  withChangeFlags,
  withClientFlags,
  withModelFlags,
} from '@heldout/cli-kit';
import { LIMITS } from '@heldout/contracts';
import { type Command, Option } from 'commander';
import type { AddEditFlags, DraftFlags, SubmitDraftFlags } from './agents/run-draft';
import type { EvolveFlags } from './agents/run-evolve';

const DRAFT_FLAG = ['--draft <file>', "where the arena's draft is kept (default: in .heldout/)"] as const;
const SCREENING_HELP = 'practice cases that an edit meets (default: 200)';

export function addAgents(program: Command): void {
  const evolve = program
    .command('evolve <arena>')
    .description('propose challenger after challenger; run it again after a stop, and it goes on')
    .option(
      '--generations <n>',
      'how many proposals or edits, in all (default: 5, or a whole script)',
      wholeNumber(1, 1_000_000),
    )
    .addOption(
      new Option(
        '--proposer <kind>',
        'gemini is any model (default: that if one is set, and otherwise search)',
      ).choices(['gemini', 'search', 'scripted']),
    )
    .option('--script <file>', 'scripted: proposals, as a JSON array or JSON Lines')
    .option(
      '--candidates <n>',
      'search: variants in each generation (default: 24, or fewer where cases are slow)',
      wholeNumber(1, LIMITS.sweepStrategies - 1),
    )
    .option(
      '--cases <n>',
      'search: practice cases for its finalists (default: 2000, or fewer where cases are slow)',
      wholeNumber(1, 100_000),
    )
    .option('--seed <seed>', 'search: fixes its variants and practice cases')
    .option(
      '--stack',
      'screen each proposal on practice cases, and submit those kept as one draft (default with a private set)',
    )
    .option('--no-stack', 'send each proposal to trial')
    .option('--screening-cases <n>', SCREENING_HELP, wholeNumber(2, 100_000))
    .option(...DRAFT_FLAG)
    .option('--state <file>', 'where it keeps its place (default: in .heldout/)')
    .option(
      '--report <file>',
      'then write a page that sets the champion beside "keep if higher", on fresh cases',
    )
    .option('--fresh', 'begin a new run, even if one was stopped');
  withClientFlags(withModelFlags(evolve)).action(async (arena: string, flags: EvolveFlags) =>
    (await import('./agents/run-evolve')).runEvolve(arena, flags),
  );

  addDraft(program);

  withClientFlags(program.command('mcp'), { json: false })
    .description('serve MCP on standard input and output, as a client of the gate')
    .action(async (flags: ClientFlags) => (await import('./mcp')).serveMcp(flags));
}

function addDraft(program: Command): void {
  const draft = program
    .command('draft')
    .description('screen edits on practice cases, stack those that gain, and submit them as one challenger');
  const subcommand = (command: Command) => withClientFlags(command.option(...DRAFT_FLAG));
  const actions = () => import('./agents/run-draft');

  subcommand(draft.command('show <arena>', { isDefault: true }))
    .description('its edits, its gain in practice, and whether that is worth a trial')
    .action(async (arena: string, flags: DraftFlags) => (await actions()).showDraft(arena, flags));

  subcommand(withChangeFlags(draft.command('add <arena>')))
    .description('lay an edit over the draft and screen it: exits 0 if it is kept, and 10 if it is dropped')
    .option('--name <name>', 'a name for the edit')
    .option('--hypothesis <text>', 'why it should help')
    .option('--cases <n>', SCREENING_HELP, wholeNumber(2, 100_000))
    .action(async (arena: string, flags: AddEditFlags) => (await actions()).addEdit(arena, flags));

  subcommand(draft.command('submit <arena>'))
    .description('send it to trial if it is worth one, and exit as submit does')
    .option('--name <name>', 'a name for the proposal')
    .option('--force', 'send it however little it gains')
    .action(async (arena: string, flags: SubmitDraftFlags) => (await actions()).submitDraft(arena, flags));

  subcommand(draft.command('clear <arena>'))
    .description('drop its edits, and start again from the champion')
    .action(async (arena: string, flags: DraftFlags) => (await actions()).clearDraft(arena, flags));
}
