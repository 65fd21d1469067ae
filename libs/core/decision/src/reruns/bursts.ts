/**
 * An outage takes the calls that are in flight, and those began one after another. The order in which calls begin
 * is fixed before their answers are known, so crashes that follow the answers bunch in it only by luck.
 */
export interface Burst {
  firstTurn: number;
  lastTurn: number;
  rows: number;
  /** The one case that it lies in, or null if there are more. A group's rows may well crash together. */
  onlyCase: number | null;
}

/** Calls that are in flight together began within about this many rows of each other. */
const WIDEST_GAP = 10;
const MOST_BURSTS = 3;
/** A challenger that fails on most rows makes one long burst, so bursts must be rare among the rows. */
const ROWS_FOR_EACH_IN_A_BURST = 10;
/** Turns do not come in order, so a later one may join two bursts. Past this many, none will be an outage. */
export const MOST_BURSTS_KEPT = 20;

const areNear = (one: Burst, other: Burst) =>
  one.firstTurn - other.lastTurn <= WIDEST_GAP && other.firstTurn - one.lastTurn <= WIDEST_GAP;

export function withTurn(bursts: readonly Burst[], turn: number, index: number): Burst[] {
  const call: Burst = { firstTurn: turn, lastTurn: turn, rows: 1, onlyCase: index };
  const near = [call, ...bursts.filter((burst) => areNear(burst, call))];
  const joined = {
    firstTurn: Math.min(...near.map(({ firstTurn }) => firstTurn)),
    lastTurn: Math.max(...near.map(({ lastTurn }) => lastTurn)),
    rows: near.reduce((sum, { rows }) => sum + rows, 0),
    onlyCase: near.every(({ onlyCase }) => onlyCase === index) ? index : null,
  };
  return [...bursts.filter((burst) => !near.includes(burst)), joined];
}

/** Turns repeat if the queue is wiped, so a burst may hold more rows than it spans. */
const lengthOf = ({ firstTurn, lastTurn, rows }: Burst) => Math.max(lastTurn - firstTurn + 1, rows);

export function areFewAndShort(bursts: readonly Burst[], rows: number): boolean {
  const spanned = bursts.reduce((sum, burst) => sum + lengthOf(burst), 0);
  return bursts.length <= MOST_BURSTS && spanned * ROWS_FOR_EACH_IN_A_BURST <= rows;
}

/** One case alone is no outage, unless another side failed beside it. */
export function areOutages(own: readonly Burst[], others: readonly Burst[], rows: number): boolean {
  const hasCompany = (burst: Burst) => burst.onlyCase === null || others.some((each) => areNear(each, burst));
  return areFewAndShort(own, rows) && own.every(hasCompany);
}
