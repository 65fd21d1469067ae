import { MARKS, toneOf } from '@heldout/console-kit';
import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import { type Branch, layOut, nodeName, nodeVerdict, withAncestors } from './tree';

const COLUMN = 68;
const ROW = 30;
const WIDTH = 50;
const HEIGHT = 24;
const EDGE = 6;

interface Props {
  branches: Branch[];
  chosen: Branch;
  onChoose: (branch: Branch) => void;
}

/** Nodes keep their size, and the drawing scrolls. It is one stop for Tab, and the arrow keys move within it. */
export function Graph({ branches, chosen, onChoose }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const spots = useMemo(() => layOut(branches), [branches]);
  const line = withAncestors([chosen]);
  const left = (branch: Branch) => EDGE + COLUMN * spots.get(branch)!.column;
  const middle = (branch: Branch) => EDGE + HEIGHT / 2 + ROW * spots.get(branch)!.row;
  const stop = spots.has(chosen) ? chosen : branches.at(-1)!;

  const { seq } = stop.node;
  useEffect(() => {
    const box = frame.current!;
    const node = box.querySelector(`[data-seq="${seq}"]`)!.getBoundingClientRect();
    const sight = box.getBoundingClientRect();
    if (node.left < sight.left || node.right > sight.right)
      box.scrollBy(node.left - sight.left - sight.width / 2, 0);
    if (node.top < sight.top || node.bottom > sight.bottom)
      box.scrollBy(0, node.top - sight.top - sight.height / 2);
  }, [seq]);

  function onKey(event: KeyboardEvent, branch: Branch) {
    const drawn = [...spots.keys()];
    const column = drawn.filter((other) => left(other) === left(branch));
    const targets: Record<string, Branch | undefined> = {
      ArrowLeft: branch.parent,
      ArrowRight: drawn.find(({ parent }) => parent === branch),
      ArrowUp: column[column.indexOf(branch) - 1],
      ArrowDown: column[column.indexOf(branch) + 1],
      Enter: branch,
      ' ': branch,
    };
    if (!Object.hasOwn(targets, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const target = targets[event.key];
    if (target === branch) onChoose(branch);
    else if (target) frame.current!.querySelector<SVGElement>(`[data-seq="${target.node.seq}"]`)?.focus();
  }

  const descent = (from: Branch, to: Branch) =>
    `M${left(from) + WIDTH},${middle(from)}h${(COLUMN - WIDTH) / 2}V${middle(to)}H${left(to)}`;
  const credit = (from: Branch, to: Branch) =>
    `M${left(from) + WIDTH},${middle(from)}c${COLUMN},${ROW} ${left(to) - left(from) - WIDTH - COLUMN},${middle(to) - middle(from) + ROW} ${left(to) - left(from) - WIDTH},${middle(to) - middle(from)}`;
  return (
    <figure>
      <div ref={frame} className="graph">
        <svg
          role="group"
          aria-label="Lineage graph"
          width={Math.max(...branches.map(left)) + WIDTH + EDGE}
          height={Math.max(...branches.map(middle)) + HEIGHT / 2 + EDGE}
        >
          {branches.map((branch) => (
            <g key={branch.node.seq} className={line.has(branch) ? 'traced' : undefined}>
              {branch.parent && spots.has(branch.parent) && <path d={descent(branch.parent, branch)} />}
              {branch.inspirations
                .filter((from) => spots.has(from) && [from, branch].includes(chosen))
                .map((from) => (
                  <path key={from.node.seq} className="credit" d={credit(from, branch)} />
                ))}
            </g>
          ))}
          {branches.map((branch) => {
            const { node } = branch;
            const tone = toneOf(node.verdict ?? '');
            const label = [node.iteration, nodeName(node), nodeVerdict(node) ?? []].flat().join(', ');
            return (
              <g
                key={node.seq}
                data-seq={node.seq}
                className={`node ${tone}`}
                transform={`translate(${left(branch)},${middle(branch)})`}
                role="button"
                aria-label={label}
                aria-pressed={branch === chosen}
                tabIndex={branch === stop ? 0 : -1}
                onClick={() => onChoose(branch)}
                onKeyDown={(event) => onKey(event, branch)}
              >
                <title>{label}</title>
                <rect y={-HEIGHT / 2} width={WIDTH} height={HEIGHT} rx={6} />
                <text x={WIDTH / 2} dy="0.35em">
                  {MARKS[tone]} {node.iteration}
                </text>
              </g>
            );
          })}
        </svg>
      </div>
      <figcaption className="quiet">
        Trials by number, each to the right of its parent, with its verdict at the time: ✓ won, ✕ refused, not
        promoted, infeasible or crashed, ? inconclusive, • dominated or untried. Dashed lines are the chosen
        trial's credits, given or received. A trial that failed or was cancelled is not drawn. Arrow keys
        move, and Enter chooses.
      </figcaption>
    </figure>
  );
}
