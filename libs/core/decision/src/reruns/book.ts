import { type EvidenceCase, isContender, LOST, UNANSWERED } from '@heldout/contracts';
import { areFewAndShort, areOutages, type Burst, MOST_BURSTS_KEPT, withTurn } from './bursts';

/**
 * A rerun is a second draw. If a fault of the machinery took the first, that is harmless. If the challenger withheld
 * a wrong answer, it is a gift, and one call cannot tell the two apart. A whole trial can: the machinery also
 * strikes the other sides, or strikes all the calls in flight at once.
 */
export interface RerunBook {
  /** Since the first rerun. They give the size of a group. */
  cases: number;
  rows: number;
  kinds: Record<string, KindOfFault>;
}

interface KindOfFault {
  /** The contender's rows that were run again, and the mean of the other sides'. */
  own: number;
  others: number;
  /** Null once they are too scattered to be outages. */
  ownBursts: Burst[] | null;
  othersBursts: Burst[];
}

const DEVIATIONS = 2.5;
/** Each kind is one more chance of a false alarm, so one kind alone must be further out. */
const DEVIATIONS_OF_A_KIND = 3;
/** Counts within this many times those bounds may yet prove alike. */
export const LEEWAY_TO_GO_ON = 2;

export const emptyBook = (): RerunBook => ({ cases: 0, rows: 0, kinds: {} });

/** A challenger that brings a worker down takes the other sides' calls with it, so those vouch for nothing. Nor does a case that they cannot do. */
export const vouches = (kind: string): boolean => kind !== LOST && kind !== UNANSWERED;

export function noteReruns(book: RerunBook, { case: index, sides, rows = 1 }: EvidenceCase): void {
  book.cases += 1;
  book.rows += rows;
  // Stored evidence has its keys sorted, and a sum must not depend on their order.
  const names = Object.keys(sides).sort();
  for (const side of names)
    for (const [name, count] of Object.entries(sides[side]!.reruns ?? {})) {
      const kind = (book.kinds[name] ??= { own: 0, others: 0, ownBursts: [], othersBursts: [] });
      const turns = sides[side]!.turns?.[name] ?? [];
      if (isContender(side)) noteOwn(kind, count, turns, index);
      else if (vouches(name)) noteOthers(kind, count / (names.length - 1), turns, index);
    }
}

function noteOwn(kind: KindOfFault, count: number, turns: number[], index: number): void {
  kind.own += count;
  const bursts = kind.ownBursts && withTurns(kind.ownBursts, turns, index);
  kind.ownBursts = bursts && turns.length === count && bursts.length <= MOST_BURSTS_KEPT ? bursts : null;
}

function noteOthers(kind: KindOfFault, count: number, turns: number[], index: number): void {
  kind.others += count;
  kind.othersBursts = withTurns(kind.othersBursts, turns, index).slice(0, MOST_BURSTS_KEPT);
}

const withTurns = (bursts: Burst[], turns: number[], index: number) =>
  turns.reduce((before, turn) => withTurn(before, turn, index), bursts);

const rowsIn = (book: RerunBook, cases: number) => (cases * book.rows) / book.cases;

const liesInOutages = ({ ownBursts, othersBursts }: KindOfFault, rows: number) =>
  ownBursts !== null && areOutages(ownBursts, othersBursts, rows);

/** Whether all of the contender's reruns, if it has any, lie in a few short outages. */
export function areInOutages(book: RerunBook, cases: number): boolean {
  return Object.values(book.kinds).every((kind) => liesInOutages(kind, rowsIn(book, cases)));
}

/** Whether, outages aside, it had as many of each kind as the other sides, but for chance. */
export function areAlike(book: RerunBook, cases: number, leeway = 1): boolean {
  return differByChance(book, leeway, (kind) => liesInOutages(kind, rowsIn(book, cases)));
}

/** Whether more cases might still show either. */
export function mayProveHarmless(book: RerunBook, cases: number, maxCases: number): boolean {
  const mayBeOutages = ({ ownBursts }: KindOfFault) =>
    ownBursts !== null && areFewAndShort(ownBursts, rowsIn(book, maxCases));
  return cases < maxCases && differByChance(book, LEEWAY_TO_GO_ON, mayBeOutages);
}

/**
 * Two sides that each have about `shared` faults differ by chance, with a variance of twice that. A side with far more
 * than the contender, in all or of one kind, has troubles of its own. Those say nothing of the machinery, and must not
 * excuse anything.
 */
function differByChance(book: RerunBook, leeway: number, isExcused: (kind: KindOfFault) => boolean): boolean {
  let shared = 0;
  let excess = 0;
  let shortfall = 0;
  for (const name of Object.keys(book.kinds).sort()) {
    const kind = book.kinds[name]!;
    const { own, others } = kind;
    shared += Math.min(own, others);
    if (own > 0 && isExcused(kind)) continue;
    if (others - own > leeway * DEVIATIONS_OF_A_KIND * Math.sqrt(own + others)) return false;
    excess += Math.max(own - others, 0);
    shortfall += others - own;
  }
  return Math.max(excess, shortfall) <= leeway * DEVIATIONS * Math.sqrt(2 * shared);
}
