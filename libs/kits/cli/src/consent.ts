import { createInterface } from 'node:readline/promises';
import { UsageError } from '@heldout/platform';
import { printError } from './output/print';

export const YES_FLAG = [
  '--yes',
  'at a terminal, use up the reserve without asking, as a script always does',
] as const;

/** Only a person at a terminal is asked. A script has been told the cost, and goes on. */
export async function askFirst(cost: string, { yes }: { yes?: boolean }): Promise<void> {
  printError(cost);
  if (yes || !process.stdin.isTTY || !process.stderr.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Go on? [y/N] ').finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new UsageError('Nothing was run.');
}
