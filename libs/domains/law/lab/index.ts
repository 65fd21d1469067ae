import { availableParallelism } from 'node:os';
import { type DomainLab, wholeNumber, withFileFlags, withModelFlags } from '@heldout/cli-kit';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { KeplerFlags } from './kepler/run-kepler';
import type { LawFlags } from './regress/run-law';

export const lawLab: DomainLab = { addCommands };

function addCommands(program: Command): void {
  const law = program
    .command('law <file>')
    .description("find a formula for one of a table's columns, with no gate")
    .requiredOption('--target <column>', 'the column to explain')
    .option('--inputs <A,B,…>', 'the columns that it may use (default: all others that hold numbers)')
    .option('--seconds <n>', 'how long to search; it stops sooner if a formula fits exactly', seconds, 10)
    .addOption(
      new Option('--threads <n>', 'searches side by side')
        .argParser(wholeNumber(1, 256))
        .default(availableParallelism(), 'one for each core'),
    )
    .option('--seed <seed>', 'chooses the held-out rows and where the search begins', 'law')
    .option('--predict <file>', "apply the chosen formula to this table's rows")
    .option('--plot <file>', 'write a page with the fit and its residuals')
    .option('--json', 'print JSON');
  withFileFlags(law).action(async (file: string, flags: LawFlags) =>
    (await import('./regress/run-law')).runLaw(file, flags),
  );

  const kepler = program
    .command('kepler')
    .description("measure how much of a reasoner's discovery of Mars's orbit is recall, with no gate")
    .addOption(
      new Option('--reasoner <kind>', 'default: the built-in method, and a model too if one is set').choices([
        'built-in',
        'model',
      ]),
    )
    .option('--attempts <n>', 'for each arm; a model is called 8 times for each', wholeNumber(3, 1000), 10)
    .option('--seed <seed>', 'fixes the blindings and the invented planets', 'kepler')
    .option('--out <file>', 'write a page with the orbit and the residuals')
    .option('--json', 'print JSON');
  withModelFlags(kepler).action(async (flags: KeplerFlags) =>
    (await import('./kepler/run-kepler')).runKepler(flags),
  );
}

function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 86_400) return value;
  throw new InvalidArgumentError('It must be a number above 0, up to 86400.');
}
