type Tone = 'good' | 'bad' | 'unsure' | 'plain';

export const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', unsure: '?', plain: '•' };

const TONES: Record<Exclude<Tone, 'plain'>, string[]> = {
  good: [
    'promoted',
    'frontier',
    'confirmed',
    'concur',
    'supported',
    'passed',
    'verified',
    'accepted',
    'settled',
    'undominated',
    'won',
  ],
  bad: [
    'refused',
    'not promoted',
    'unconfirmed',
    'dissent',
    'refuted',
    'failed',
    'infeasible',
    'crashed',
    'no-effect',
    'blocked',
    'open',
    'lost',
    'not verified',
  ],
  unsure: ['inconclusive', 'underpowered', 'held', 'unresolved', 'outdated'],
};

/** Verdicts are an open set, so an unknown one is plain. */
export function toneOf(word: string): Tone {
  return (['good', 'bad', 'unsure'] as const).find((tone) => TONES[tone].includes(word)) ?? 'plain';
}

/** A word and a mark, so that colour never carries the meaning alone. */
export function Badge({ word }: { word: string }) {
  const tone = toneOf(word);
  return (
    <span className={`badge ${tone}`}>
      <span aria-hidden="true">{MARKS[tone]}</span> {word.replaceAll('-', ' ')}
    </span>
  );
}
