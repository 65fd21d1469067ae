import {
  awaitSweep,
  type ClientFlags,
  connect,
  printError,
  printResult,
  progressOf,
  save,
  withClientFlags,
  withPageFlags,
} from '@heldout/cli-kit';
import type { PageQuery, SweepSummary } from '@heldout/contracts';
import { table, withNextPage } from '@heldout/wording';
import { type Command, Option } from 'commander';
import { reportSweep } from './sweep';

interface ExportFlags extends ClientFlags {
  out: string;
  format?: 'csv' | 'jsonl';
}

export function addSweeps(program: Command): void {
  const sweeps = program.command('sweeps').description('list, wait for, export and cancel sweeps');

  withClientFlags(withPageFlags(sweeps.command('list <arena>', { isDefault: true })))
    .description('newest first')
    .action(async (arena: string, { limit, cursor, ...flags }: ClientFlags & PageQuery) => {
      printResult(flags, await connect(flags).sweeps(arena, { limit, cursor }), ({ items, next }) =>
        withNextPage(listSweeps(items), next),
      );
    });

  withClientFlags(sweeps.command('wait <id>'))
    .description('wait for its end, and print its table')
    .action(async (id: string, flags: ClientFlags) => {
      const client = connect(flags);
      await reportSweep(client, await awaitSweep(client, id), flags);
    });

  withClientFlags(sweeps.command('export <id>'))
    .description('write every case counted so far')
    .option('--out <file>', 'where to write; - is standard output', '-')
    .addOption(
      new Option('--format <format>', "default: by the file's ending, or csv").choices(['csv', 'jsonl']),
    )
    .action(async (id: string, flags: ExportFlags) => {
      const format = flags.format ?? (flags.json || /\.(jsonl?|ndjson)$/i.test(flags.out) ? 'jsonl' : 'csv');
      const client = connect(flags);
      const { status, progress } = await client.sweep(id);
      await save(await client.exportSweep(id, format), flags.out);
      if (status !== 'done')
        printError(
          `This is partial: the sweep is ${status}, at ${progress.cases} of ${progress.maxCases} cases.`,
        );
      if (flags.out !== '-') printError(`Wrote ${flags.out}.`);
    });

  withClientFlags(sweeps.command('cancel <id>'))
    .description('cancel it; what it has counted stays readable')
    .action(async (id: string, flags: ClientFlags) =>
      printResult(flags, await connect(flags).cancelSweep(id), progressOf),
    );
}

function listSweeps(sweeps: SweepSummary[]): string {
  return table(
    ['sweep', 'submitted', 'progress'],
    sweeps.map((sweep) => [sweep.id, sweep.createdAt, progressOf(sweep)]),
  );
}
