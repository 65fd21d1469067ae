import { Facts } from '@heldout/console-kit';

const KEY: [marks: string, meaning: string][] = [
  ['S1+, S1-', 'Switch 1 is on, or off'],
  ['P1A, P1B', 'Plate 1 holds the object A, or B'],
  ['P1*, P1_', 'Plate 1 holds anything, or nothing'],
  ['&, |', 'And, or'],
  ['for 2 steps', 'The whole rule must hold for that long'],
  ['X then Y', 'X first, and soon Y. The door then stays open'],
];

export function NotationKey() {
  return (
    <div role="group" aria-label="How to read a rule" className="stack tight">
      <h3>How to read a rule</h3>
      <Facts items={KEY} />
    </div>
  );
}
