import type { EvidenceCase, Metric, SideResult } from '@heldout/contracts';
import { worstOf } from './score-sheet';

// A grader that keeps its answers may give the one that followed a crash to every other call for the same case.

const isSilent = ({ status }: SideResult) => status === 'crashed' || status === 'timeout';
const metFault = (result: SideResult) => result.withoutReruns !== undefined || isSilent(result);

/** A case's repeats are called in turn, so only those after a fault are in doubt. */
export function withLaterRepeatsInDoubt(rows: EvidenceCase[], metrics: readonly Metric[]): EvidenceCase[] {
  const done: EvidenceCase[] = [];
  for (const row of rows) {
    const last = done.at(-1);
    done.push(last?.case === row.case ? inDoubtBy(row, (side) => last.sides[side], metrics) : row);
  }
  return done;
}

/** Copies of one row may be called at once, so a fault in any leaves all of them in doubt. */
export function withCopiesInDoubt(copies: EvidenceCase[], metrics: readonly Metric[]): EvidenceCase[] {
  const struck = new Map(
    Object.keys(copies[0]!.sides).map((side) => [
      side,
      copies.map(({ sides }) => sides[side]!).find(metFault),
    ]),
  );
  return copies.map((row) => inDoubtBy(row, (side) => struck.get(side), metrics));
}

function inDoubtBy(
  row: EvidenceCase,
  otherCallOf: (side: string) => SideResult | undefined,
  metrics: readonly Metric[],
): EvidenceCase {
  const results = Object.entries(row.sides).map(([side, result]): [string, SideResult] => {
    const other = otherCallOf(side);
    if (!other || !metFault(other) || result.status !== 'ok' || metFault(result)) return [side, result];
    const { status } = other.withoutReruns ?? other;
    // An answer that follows a call with none is itself a rerun.
    const counts = { [isSilent(other) ? 'reruns' : 'echoes']: { [status]: 1 } };
    return [side, { ...result, ...counts, withoutReruns: { status, metrics: worstOf(metrics) } }];
  });
  return { ...row, sides: Object.fromEntries(results) };
}
