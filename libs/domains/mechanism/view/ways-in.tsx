import { Action, at, request, useMay } from '@heldout/console-kit';
import type { Arena, Artifact, Sweep, SweepCase } from '@heldout/contracts';
import { LIFETIME_ARTIFACT } from '@heldout/mechanism/lifetime';
import { Link, useLocation } from 'wouter';

const CASES_WATCHED = 8;

/** The address counts cases from 1, as the command line does. */
const replayAddress = (sweep: string, index: number, side?: string) =>
  at`/console/sweeps/${sweep}/replay?case=${index + 1}` + (side === undefined ? '' : at`&side=${side}`);

export const lifetimeOf = ({ sides }: SweepCase, side: string): Artifact | undefined =>
  sides[side]?.artifacts?.find(({ name }) => name === LIFETIME_ARTIFACT);

export function ReplayLink({ sweep, row, side }: { sweep: string; row: SweepCase; side: string }) {
  if (!lifetimeOf(row, side)) return null;
  return (
    <Link href={replayAddress(sweep, row.case, side)}>
      Replay<span className="unseen"> case {row.case + 1}</span>
    </Link>
  );
}

/** It runs practice cases, so it is a button: opening an address must never spend anything. */
export function WatchChampion({ arena }: { arena: Arena }) {
  const [, navigate] = useLocation();
  const mayPractise = useMay(arena.name, 'practise');
  if (!arena.practiceArtifacts.includes(LIFETIME_ARTIFACT) || !mayPractise) return null;

  async function watch() {
    const body = { strategies: [{ name: 'champion' }], cases: CASES_WATCHED, traces: true };
    const sweep = await request<Sweep>(at`/v1/arenas/${arena.name}/sweeps`, { body });
    navigate(replayAddress(sweep.id, 0));
  }
  return <Action run={watch}>Replay an episode</Action>;
}
