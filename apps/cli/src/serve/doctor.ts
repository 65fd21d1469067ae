import { type ClientFlags, EXIT, printResult, withClientFlags } from '@heldout/cli-kit';
import { table } from '@heldout/wording';
import type { Command } from 'commander';

export function addDoctor(program: Command): void {
  withClientFlags(program.command('doctor'))
    .description(
      'check the settings, database, Redis, bucket, gate and workers that it can reach: exits 1 on a failure',
    )
    .action(async (flags: ClientFlags) => {
      const checks = await (await import('./doctor/examine')).examine(flags);
      const ok = checks.every(({ status }) => status !== 'fail');
      printResult(flags, { ok, checks }, () =>
        table(
          [],
          checks.map(({ status, part, message }) => [status.toUpperCase(), part, message]),
        ),
      );
      if (!ok) process.exitCode = EXIT.fault;
    });
}
