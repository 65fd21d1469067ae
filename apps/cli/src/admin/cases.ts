import {
  awaitOutcome,
  caseFileOf,
  type ClientFlags,
  connect,
  describeAddition,
  describeLoad,
  describeOutcome,
  exitCodeOf,
  listSets,
  printResult,
  save,
  withClientFlags,
  withFileFlags,
} from '@heldout/cli-kit';
import type { Command } from 'commander';

export function addCases(program: Command): void {
  const cases = program
    .command('cases')
    .description("check a file of cases, and list, load, extend and purge an arena's case sets");

  withClientFlags(cases.command('list <arena>', { isDefault: true }))
    .description('newest first, with their wear')
    .action(async (arena: string, flags: ClientFlags) =>
      printResult(flags, { items: await connect(flags).caseSets(arena), next: null }, ({ items }) =>
        listSets(items),
      ),
    );

  withFileFlags(cases.command('check <file>'))
    .description('show what a file would load as, with no server')
    .option('--json', 'print the result as JSON')
    .action(async (path: string, flags: { json?: boolean }) =>
      (await import('./check-cases')).checkCases(caseFileOf(path, flags), flags),
    );

  withFileFlags(withClientFlags(cases.command('load <arena> <file>')))
    .description('replace a set with a file of JSON Lines, JSON, YAML, CSV, Parquet or xlsx')
    .option('--as <set>', 'cases, practiceCases or reserveCases', 'cases')
    .option('--force', 'replace it even with a far smaller one')
    .action(async (arena: string, path: string, flags: ClientFlags & { as: string; force?: boolean }) => {
      const { checkCaseFile, uploadCaseFile } = await import('@heldout/cli-kit/case-file');
      const file = caseFileOf(path, flags);
      await checkCaseFile(file);
      const loaded = await uploadCaseFile(connect(flags), arena, flags.as, file, { force: flags.force });
      printResult(flags, loaded, (set) => describeLoad(set).join('\n  '));
    });

  withFileFlags(withClientFlags(cases.command('add <arena> <file>')))
    .description("append such a file's cases to a set, which keeps its wear")
    .option('--as <set>', 'cases, practiceCases or reserveCases', 'cases')
    .action(async (arena: string, path: string, flags: ClientFlags & { as: string }) => {
      const { appendCaseFile, checkCaseFile } = await import('@heldout/cli-kit/case-file');
      const file = caseFileOf(path, flags);
      await checkCaseFile(file);
      const extended = await appendCaseFile(connect(flags), arena, flags.as, file);
      printResult(flags, extended, (set) => describeAddition(set).join('\n  '));
    });

  withClientFlags(cases.command('export <arena>'), { json: false })
    .description('write the practice cases as JSON Lines')
    .option('--out <file>', 'where to write; - is standard output', '-')
    .action(async (arena: string, flags: ClientFlags & { out: string }) =>
      save(await connect(flags).practiceCases(arena), flags.out),
    );

  withClientFlags(cases.command('purge <arena> <hash>'))
    .description("delete a retired set's text; its receipts still verify")
    .action(async (arena: string, hash: string, flags: ClientFlags) => {
      printResult(flags, await connect(flags).purgeCases(arena, hash), (set) => listSets([set]));
    });

  withClientFlags(program.command('confirm <arena>'))
    .description(
      "spend the reserve on trying the champion against the arena's first: exits 0 if confirmed, and 10 if not",
    )
    .action(async (arena: string, flags: ClientFlags) => {
      const client = connect(flags);
      const outcome = await awaitOutcome(client, (await client.confirm(arena)).id);
      printResult(flags, outcome, describeOutcome);
      process.exitCode = exitCodeOf(outcome);
    });
}
