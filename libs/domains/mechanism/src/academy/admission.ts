import { checkTask, type Ruling } from './checks';
import type { Task } from './task';

export type Admission = Ruling & { proposal: unknown };

/** It proposes tasks, and never answers one. It is told how its proposals fared, and returns none when it has no more. */
export type Teacher = (wanted: number, soFar: readonly Admission[]) => unknown[] | Promise<unknown[]>;

export const acceptedIn = (log: readonly Admission[]): Task[] =>
  log.flatMap((entry) => (entry.accepted ? [entry.task] : []));

/** Rules on a teacher's proposals, until `wanted` are accepted or it has been asked `mostRounds` times. */
export async function* admissions(
  teacher: Teacher,
  wanted: number,
  mostRounds: number,
): AsyncGenerator<Admission, void> {
  const log: Admission[] = [];
  const tasks: Task[] = [];
  for (let round = 0; round < mostRounds; round++) {
    const proposals = await teacher(wanted - tasks.length, log);
    if (proposals.length === 0) return;
    for (const proposal of proposals) {
      const entry = { ...checkTask(proposal, tasks), proposal };
      log.push(entry);
      if (entry.accepted) tasks.push(entry.task);
      yield entry;
      if (tasks.length === wanted) return;
    }
  }
}
