import type { Frontier, Lineage, LineageNode, Metric, Scores, SettledObjective } from '@heldout/contracts';
import { paretoFront, pointOf } from '@heldout/decision';
import { nodeName } from '../lineage/tree';
import { memberName } from './use-frontier';

export interface Design {
  name: string;
  receiptId: string;
  kind: 'member' | 'dominated' | 'infeasible';
  scores: Scores;
}

/** When a frontier starts again the gate tries its baseline anew, and older scores no longer compare. */
function sinceLastStart({ nodes, edges }: Lineage): LineageNode[] {
  const children = new Set(edges.filter(({ kind }) => kind === 'mutated-from').map((edge) => edge.receiptId));
  const start = nodes.findLastIndex(
    ({ name, receiptId }) => name === 'baseline' && !children.has(receiptId ?? ''),
  );
  return nodes.slice(Math.max(0, start));
}

/** Every design with scores to draw. One that has been displaced counts as dominated. */
export function designsOf({ members, objectives }: Frontier, lineage: Lineage | undefined): Design[] {
  const held = new Set(members.map(({ strategy }) => strategy.id));
  const others = (lineage ? sinceLastStart(lineage) : []).flatMap((node): Design[] => {
    const { scores, receiptId, verdict, strategy } = node;
    if (!scores || !receiptId || held.has(strategy)) return [];
    if (!['frontier', 'dominated', 'infeasible'].includes(verdict ?? '')) return [];
    if (objectives.some(({ metric }) => !Object.hasOwn(scores, metric))) return [];
    return [
      { name: nodeName(node), receiptId, scores, kind: verdict === 'infeasible' ? verdict : 'dominated' },
    ];
  });
  const placed = members.flatMap((member): Design[] =>
    member.scores
      ? [{ name: memberName(member), receiptId: member.receiptId, scores: member.scores, kind: 'member' }]
      : [],
  );
  return [...others, ...placed];
}

/** A design that cannot even be modelled gets the worst bounds, which would squeeze all others into a corner. */
export const isUnscored = ({ kind, scores }: Design, metrics: Metric[]): boolean =>
  kind === 'infeasible' &&
  metrics.every(({ name, direction, min, max }) => scores[name] === (direction === 'max' ? min : max));

/** The members that are best in these two objectives alone, the best in `x` first. */
export function staircaseOf(designs: Design[], x: SettledObjective, y: SettledObjective): Design[] {
  const point = ({ scores }: Design) => pointOf([x, y], scores);
  const members = designs.filter(({ kind }) => kind === 'member');
  return paretoFront(members, point).toSorted((a, b) => point(a)[0]! - point(b)[0]!);
}
