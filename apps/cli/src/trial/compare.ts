import { repeated } from '@heldout/cli-kit';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CompareFlags } from './compare/run-compare';

export function addCompare(program: Command): void {
  program
    .command('compare <base> [new...]')
    .description(
      'say, with no server, whether NEW has better per-case results than BASE: exits 0 if so, 10 if not, 11 if not shown',
    )
    .option('--id <field>', 'the field that names a case, or several: task,id')
    .option('--metric <field>', 'the field that holds its score')
    .option('--group <field>', 'cases that share this field count as one')
    .option('--margin <gain>', 'the gain must be above this (default: 0)', number)
    .addOption(
      new Option('--no-worse <drop>', 'ask instead whether the loss is less than this')
        .argParser(number)
        .conflicts('margin'),
    )
    .addOption(new Option('--direction <max|min>', 'min if a lower score is better').choices(['max', 'min']))
    .option('--range <min:max>', 'the lowest and the highest score that a case could have', range)
    .option('--alpha <chance>', 'the most that the chance of a wrong yes may be (default: 0.05)', number)
    .option('--base <side>', 'the base, in a file of several prompts or models')
    .option('--new <side>', 'a candidate in such a file (repeatable)', repeated)
    .option('--score-errors', "a row's score counts even beside an error")
    .option('--columns <names>', 'name the columns of tables that have no header: id,score', (names) =>
      names.split(','),
    )
    .option('--header', 'the tables have a header, however much that looks like a case')
    .option('--sheet <name>', 'the sheet of each workbook that holds the results')
    .option('--encoding <name>', 'of text with no byte-order mark, such as windows-1250')
    .option('--html <file>', 'also write a page of the cases won and lost, with both outputs')
    .option('--slice <field>', 'the field by which that page can be filtered')
    .option('--json', 'print JSON')
    .addOption(new Option('--markdown', 'print a comment for a pull request').conflicts('json'))
    .action(
      async (base: string, others: string[], { worse, ...flags }: CompareFlags & { worse?: unknown }) => {
        // Commander takes a flag that starts with "no-" to negate another, and makes that true when it is absent.
        const noWorse = typeof worse === 'number' ? worse : undefined;
        await (await import('./compare/run-compare')).runCompare([base, ...others], { ...flags, noWorse });
      },
    );
}

function number(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 0.02, in the score's own unit.");
}

function range(text: string): [number, number] {
  const ends = text.split(/:|\.\.|,/);
  if (ends.length !== 2) throw new InvalidArgumentError('It must be two numbers, such as 1:5.');
  return [number(ends[0]!), number(ends[1]!)];
}
