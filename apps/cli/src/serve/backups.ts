import type { Command } from 'commander';
import type { PlaceFlags } from './backup/place';

const DATA =
  'the folder of a stopped "heldout serve" (default: DATABASE_URL if that is set, or else its usual folder)';

export function addBackups(program: Command): void {
  program
    .command('backup <folder>')
    .description('copy the database and the blobs into a new folder; gates on PostgreSQL may go on running')
    .option('--data <dir>', DATA)
    .action(async (folder: string, flags: PlaceFlags) =>
      (await import('./backup/back-up')).backUp(folder, flags),
    );

  program
    .command('restore [folder]')
    .description(
      'put a backup into an empty database or data folder; tokens and arenas stay shut until "review"',
    )
    .option('--data <dir>', DATA)
    .option('--in-place', 'load nothing: the database was put back by other means, such as a snapshot')
    .action(async (folder: string | undefined, flags: PlaceFlags & { inPlace?: boolean }) =>
      (await import('./backup/restore')).restore(folder, flags),
    );
}
