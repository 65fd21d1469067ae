import { type EvidenceCase, type Recount, type SideResult } from '@heldout/contracts';
import { addCounts } from '../row-counts';
import { vouches } from './book';
import { mapValues, withEachResult } from './readings';

/** Those that every case has. */
export function recountsIn(evidence: readonly EvidenceCase[]): number {
  const ofCase = ({ sides }: EvidenceCase) =>
    Math.min(...Object.values(sides).map(({ recounts = [] }) => recounts.length));
  return evidence.reduce((least, each) => Math.min(least, ofCase(each)), Infinity);
}

/** In the trial's own calls, which are pass 0, or in a recount. */
export function championsFaults(evidence: readonly EvidenceCase[], pass: number): number {
  const kinds = addCounts(evidence.map(({ sides }) => passesOf(sides['champion']!)[pass]!.faults));
  return Object.entries(kinds).reduce((sum, [kind, rows]) => sum + (vouches(kind) ? rows : 0), 0);
}

/** The case with a recount's faults in place of its own reruns. The first recount is pass 1. */
export const asInRecount = (evidenceCase: EvidenceCase, pass: number): EvidenceCase =>
  withEachResult(evidenceCase, (result) => ({
    ...result,
    reruns: passesOf(result)[pass]!.faults,
    turns: undefined,
  }));

/** Each side's reruns, and its scores without them, become their means over its own calls and so many of its recounts. */
export function withRecountsAveraged(evidence: readonly EvidenceCase[], recounts: number): EvidenceCase[] {
  const averaged = (result: SideResult): SideResult => {
    const passes = passesOf(result).slice(0, 1 + recounts);
    const faults = addCounts(passes.map((pass) => pass.faults));
    if (Object.keys(faults).length === 0) return result;
    const meanOf = (name: string) =>
      passes.reduce((sum, { metrics }) => sum + metrics[name]!, 0) / passes.length;
    return {
      ...result,
      reruns: mapValues(faults, (rows) => rows / passes.length),
      withoutReruns: { status: result.status, metrics: mapValues(result.metrics, (_, name) => meanOf(name)) },
    };
  };
  return evidence.map((each) => withEachResult(each, averaged));
}

function passesOf({ metrics, reruns = {}, withoutReruns, recounts = [] }: SideResult): Recount[] {
  return [{ faults: reruns, metrics: withoutReruns?.metrics ?? metrics }, ...recounts];
}
