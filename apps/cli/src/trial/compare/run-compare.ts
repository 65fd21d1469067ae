import { resolve } from 'node:path';
import { EXIT, print, printError, save } from '@heldout/cli-kit';
import {
  type CompareOptions,
  compareSeveral,
  type Comparison,
  ComparisonError,
  isAYes,
} from '@heldout/comparison';
import { UsageError } from '@heldout/platform';
import { type Choices, type Picked, pickResults, type Reading, readResults } from '@heldout/result-files';
import { caseListsOf } from './case-lists';
import { asMarkdown, asText } from './layouts';
import { asPage } from './page';
import type { Report } from './report';

export interface CompareFlags extends Choices, CompareOptions, Reading {
  json?: boolean;
  markdown?: boolean;
  html?: string;
}

export async function runCompare(paths: string[], flags: CompareFlags): Promise<void> {
  const { columns, header, sheet, encoding, html } = flags;
  if (html !== undefined && (html === '-' || paths.some((path) => resolve(path) === resolve(html))))
    throw new UsageError('--html takes the name of a file to write, which is none of the results.');
  const files = [];
  for (const path of paths) files.push(await readResults(path, { columns, header, sheet, encoding }));
  const picked = pickResults(files, flags);
  const report = reportOn(picked, flags);
  if (html !== undefined) await save(asPage(report, caseListsOf(picked, flags)), html, '--html');
  print(flags.json ? JSON.stringify(report, null, 2) : (flags.markdown ? asMarkdown : asText)(report));
  if (html !== undefined) printError(`Wrote ${html}.`);
  if (!isAYes(report.verdict))
    process.exitCode = report.verdict === 'not-shown' ? EXIT.inconclusive : EXIT.refused;
}

function reportOn(picked: Picked, flags: CompareFlags): Report {
  const [base, ...others] = picked.sides;
  const candidates = comparisonsOf(picked, flags).map((comparison, index) => ({
    ...comparison,
    name: others[index]!.name,
  }));
  return {
    ...candidates.toSorted((a, b) => rankOf(b) - rankOf(a) || b.gain.low - a.gain.low)[0]!,
    base: base!.name,
    format: base!.format,
    id: picked.id,
    metric: picked.metric,
    group: picked.group ?? null,
    notes: picked.notes,
    ...(candidates.length > 1 && { candidates }),
  };
}

const rankOf = ({ verdict }: Comparison) => (isAYes(verdict) ? 2 : Number(verdict === 'not-shown'));

function comparisonsOf({ sides, metric }: Picked, options: CompareOptions): Comparison[] {
  const [base, ...others] = sides.map(({ results }) => results);
  try {
    return compareSeveral(base!, others, options);
  } catch (error) {
    if (!(error instanceof ComparisonError)) throw error;
    const flag = error.option === undefined ? '' : ` See --${error.option}.`;
    throw new UsageError(`Cannot compare "${metric}". ${error.message}${flag}`);
  }
}
