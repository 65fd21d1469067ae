import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { printError } from '@heldout/cli-kit';
import type { Table } from '@heldout/law';
import { RandomStream } from '@heldout/scoring';
import { percent, table } from '@heldout/wording';
import { HELDOUT, scratchFolder } from '../fleet/fleet';
import { type Noise, problemOf, relativeError, TARGET } from './problem';
import { REPORTING, type Textbook, TUNING } from './textbook';

const TARGETS = { exact: { within: 1e-6, share: 0.7 }, noisy: { within: 0.02, share: 0.5 } };

export interface RecoveryOptions {
  seconds: number;
  seed: string;
  tuning?: boolean;
}

interface Attempt {
  name: string;
  noise: Noise;
  law: string;
  formula: string;
  error: number;
}

export interface RecoveryReport {
  ok: boolean;
  parts: { rows: string; within: number; target: number; recovered: number; attempts: Attempt[] }[];
}

/** Through the command as it ships. With noise, the forms take its two kinds in turn. */
export async function runRecovery(options: RecoveryOptions): Promise<RecoveryReport> {
  const folder = scratchFolder();
  const parts: RecoveryReport['parts'] = [];
  for (const [rows, { within, share }] of Object.entries(TARGETS)) {
    const attempts: Attempt[] = [];
    for (const [index, form] of (options.tuning ? TUNING : REPORTING).entries()) {
      const noise = rows === 'exact' ? 'none' : index % 2 === 0 ? 'of each value' : 'of the spread';
      attempts.push(await attempt(form, noise, folder, options));
      printError(`${form.name}, noise ${noise}: ${attempts.at(-1)!.error.toExponential(1)}`);
    }
    parts.push({
      rows,
      within,
      target: share,
      recovered: attempts.filter(({ error }) => error < within).length,
      attempts,
    });
  }
  return {
    parts,
    ok: parts.every(({ recovered, attempts, target }) => recovered / attempts.length >= target),
  };
}

async function attempt(
  form: Textbook,
  noise: Noise,
  folder: string,
  { seconds, seed }: RecoveryOptions,
): Promise<Attempt> {
  const { law, seen, outside, truth } = problemOf(
    form,
    noise,
    new RandomStream(seed, `${form.name}/${noise}`),
  );
  writeFileSync(join(folder, 'seen.csv'), csvOf(seen));
  writeFileSync(join(folder, 'outside.csv'), csvOf(outside));
  const args = [
    'law',
    'seen.csv',
    '--target',
    TARGET,
    '--seconds',
    String(seconds),
    '--predict',
    'outside.csv',
    '--json',
  ];
  const { stdout } = await promisify(execFile)(process.execPath, [HELDOUT, ...args], { cwd: folder });
  const { formula, predictions } = JSON.parse(stdout) as { formula: string; predictions: (number | null)[] };
  return { name: form.name, noise, law, formula, error: relativeError(predictions, truth) };
}

function csvOf({ rows, columns }: Table): string {
  const lines = Array.from({ length: rows }, (_, row) =>
    [...columns.values()].map((column) => column[row]).join(),
  );
  return [[...columns.keys()].join(), ...lines].join('\n');
}

export function formatRecovery({ ok, parts }: RecoveryReport): string {
  return [
    table(
      ['rows', 'within', 'recovered', 'target', 'missed'],
      parts.map(({ rows, within, target, recovered, attempts }) => [
        rows,
        String(within),
        `${recovered} of ${attempts.length}`,
        percent(target),
        attempts.flatMap(({ name, error }) => (error < within ? [] : name)).join(', '),
      ]),
    ),
    ok ? 'Every target is met.' : 'A target is missed.',
  ].join('\n');
}
