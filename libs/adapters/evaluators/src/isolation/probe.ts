import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from '../command/command';
import type { Launch } from '../command/launch';
import { GRADING } from '../reply/read-reply';
import type { Host } from './host';

const LIMITS = { timeoutMs: 60_000, concurrency: 1, reuse: false };

const SCRIPT = `
no() { printf '{"failed": "%s"}\\n' "$1"; exit; }
program=$1 canary=$2 worker=$3 stray=$4; shift 4
[ -s probe ] && echo >written || no "its scratch folder does not work"
[ -x "$program" ] || no "its program cannot be run there"
[ -s "$canary" ] && no "it can read the worker's own files"
[ -s "/proc/$worker/root$canary" ] && no "it can reach the worker's process"
(echo >"$stray") 2>/dev/null && no "it can write to the project"
for file; do [ -f "$file" ] && [ -r "$file" ] && no "it can read a private set or a secret"; done
echo '{"metrics": {}}'`;

/** Tries the real sandbox on the worker's own files, reading and changing none of them. Says what is wrong, if anything. */
export async function probe(
  host: Host,
  launch: Launch,
  folder: string,
  secrets: string[],
): Promise<string | undefined> {
  const own = mkdtempSync(resolve(tmpdir(), 'heldout-evaluator-'));
  const canary = join(own, 'canary');
  const stray = join(folder, `.heldout-probe-${randomUUID()}`);
  writeFileSync(canary, 'canary');
  const args = ['-c', SCRIPT, 'sh', launch.program, canary, String(process.pid), stray, ...secrets];
  const command = new Command({ ...launch, program: '/bin/sh', args }, host, GRADING, LIMITS);
  const call = { strategy: { params: {}, files: {} }, caseJson: 'null', seed: 0, scope: 'probe' };
  try {
    const result = (
      await command.exchange([
        { line: '', files: { probe: 'probe' }, tree: undefined, call, wantsArtifacts: false },
      ])
    )[0]!;
    if (!('reply' in result))
      return [result.fault.summary, result.fault.log.trim()].filter(Boolean).join(': ');
    return result.reply.kind === 'scored' ? undefined : result.reply.why;
  } finally {
    await command.stop();
    rmSync(own, { recursive: true });
    if (existsSync(stray)) rmSync(stray);
  }
}
