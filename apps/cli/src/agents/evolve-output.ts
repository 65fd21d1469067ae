import type { Generation } from '@heldout/agents';
import type { Frontier } from '@heldout/contracts';
import { counted } from '../output/numbers';
import { describeOutcome } from '../verdicts';

export function describeGeneration({
  generation,
  proposal,
  receipt,
  isRepeat,
  problem = '',
}: Generation): string {
  return `${generation}. ${isRepeat ? 'Proposed before, so no new trial ran. ' : ''}${proposal ? describeOutcome({ ...proposal, receipt }) : `INVALID: ${problem}`}\n`;
}

export function summaryOf(outcomes: string[]): string {
  const counts = [...new Set(outcomes)].map(
    (kind) => `${outcomes.filter((outcome) => outcome === kind).length} ${kind}`,
  );
  return `${[counted(outcomes.length, 'generation'), counts.join(', ')].filter(Boolean).join(': ')}.`;
}

export function describeFrontier({ members, best, hypervolume }: Frontier): string {
  const shown = (score: number) => Number(score.toPrecision(6));
  const volume = hypervolume === null ? '' : `, with a hypervolume of ${shown(hypervolume)}`;
  return [
    `The frontier has ${counted(members.length, 'member')}${volume}. "heldout frontier" lists them.`,
    ...Object.entries(best).map(
      ([metric, { score, name, strategy }]) =>
        `Best ${metric}: ${shown(score)}, by ${name ?? strategy.slice(0, 8)}`,
    ),
  ].join('\n');
}
