import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bytesOf,
  type ClientFlags,
  connect,
  EXIT,
  printResult,
  save,
  withClientFlags,
} from '@heldout/cli-kit';
import { isNamed } from '@heldout/contracts';
import { describeFileError, UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import { composeReport } from './report/compose';
import { toHtml } from './report/html';
import { toMarkdown } from './report/markdown';
import { readFindings } from './report/read-findings';

interface ReportFlags extends ClientFlags {
  out: string;
  from?: string;
  check?: boolean;
}

export function addReport(program: Command): void {
  withClientFlags(program.command('report [arena]'))
    .description('write report.md and report.html from the ledger, with every number linked to its entry')
    .option('--out <dir>', 'the folder for them', '.')
    .option('--from <file>', 'read an exported ledger, with no server')
    .option('--check', 'write nothing, and exit 1 if the saved report has drifted from the ledger')
    .action(report);
}

async function report(arena: string | undefined, flags: ReportFlags): Promise<void> {
  if (arena === undefined && flags.from === undefined)
    throw new UsageError('Name an arena, or an exported ledger with --from.');
  const findings = await readFindings(
    flags.from === undefined ? await connect(flags).exportLedger(arena!) : bytesOf(flags.from),
  );
  if (arena !== undefined && !isNamed(findings.arena, arena))
    throw new UsageError(`That is the ledger of "${findings.arena}", not of "${arena}".`);
  const document = composeReport(findings);
  const files = [
    [join(flags.out, 'report.md'), toMarkdown(document)],
    [join(flags.out, 'report.html'), toHtml(document)],
  ] as const;

  if (flags.check) {
    const drift = files.flatMap(([path, text]) => driftOf(path, text) ?? []);
    printResult(
      flags,
      { ok: drift.length === 0, drift },
      () => drift.join('\n') || 'The report agrees with the ledger.',
    );
    if (drift.length > 0) process.exitCode = EXIT.fault;
    return;
  }
  try {
    mkdirSync(flags.out, { recursive: true });
  } catch (error) {
    throw new UsageError(`--out: cannot make ${flags.out}: ${describeFileError(error)}.`);
  }
  for (const [path, text] of files) await save([text], path);
  const written = files.map(([path]) => path);
  printResult(
    flags,
    { files: written, claims: findings.claims.length },
    () => `Wrote ${written.join(' and ')}.`,
  );
}

/** An editor or a checkout may have changed the line endings, which is no drift. */
function driftOf(path: string, expected: string): string | undefined {
  if (!existsSync(path)) return `${path} is missing.`;
  const saved = readFileSync(path, 'utf8')
    .replace(/^\ufeff/, '')
    .split(/\r?\n/);
  const lines = expected.split('\n');
  const at = [...lines, undefined].findIndex((line, index) => line !== saved[index]);
  if (at < 0) return undefined;
  const shown = (line?: string) => line?.slice(0, 300) ?? '(the end)';
  return `${path} has drifted at line ${at + 1}.\n  saved:  ${shown(saved[at])}\n  ledger: ${shown(lines[at])}`;
}
