import type { RandomStream } from '@heldout/scoring';
import { type Candidate, scoreOf } from './candidate';
import { outlineOf } from './shape';

const MOST_KEPT = 160;
const PRICES = [1, 2, 4, 8, 14];

/** The best of each outline and the best of each size, so that no one family of formulas crowds out the rest. */
export class Archive {
  private readonly byOutline = new Map<string, Candidate>();
  private readonly bySize = new Map<number, Candidate>();
  private ranked: Candidate[][] | undefined;

  constructor(private readonly price: number) {}

  get all(): Candidate[] {
    return [...new Set([...this.byOutline.values(), ...this.bySize.values()])];
  }

  get best(): Candidate {
    return this.rankings()[0]![0]!;
  }

  /** Each fits better than all that are smaller. */
  get front(): Candidate[] {
    let least = Infinity;
    return [...this.bySize.values()]
      .sort((a, b) => a.size - b.size)
      .filter(({ error }) => error < least && (least = error));
  }

  /** Whether it fits better than any that is known of its outline. */
  isPromising({ sum, error }: Candidate): boolean {
    return error < 0.9 * (this.byOutline.get(outlineOf(sum))?.error ?? Infinity);
  }

  add(candidate: Candidate): void {
    if (!Number.isFinite(candidate.error)) return;
    const outline = outlineOf(candidate.sum);
    const rival = this.byOutline.get(outline);
    const isBestOfOutline = !rival || scoreOf(candidate, this.price) < scoreOf(rival, this.price);
    const isBestOfSize = candidate.error < (this.bySize.get(candidate.size)?.error ?? Infinity);
    if (isBestOfOutline) this.byOutline.set(outline, candidate);
    if (isBestOfSize) this.bySize.set(candidate.size, candidate);
    if (isBestOfOutline || isBestOfSize) this.ranked = undefined;
    if (this.byOutline.size > 2 * MOST_KEPT) this.thin();
  }

  /** A wrong formula can always buy a closer fit with more terms, so parents are often chosen at a steeper price. */
  parent(random: RandomStream): Candidate {
    const ranking = random.pick(this.rankings());
    const draw = random.uniform();
    return ranking[Math.floor(draw * draw * draw * Math.min(ranking.length, 40))]!;
  }

  private rankings(): Candidate[][] {
    const at = (price: number) => this.all.sort((a, b) => scoreOf(a, price) - scoreOf(b, price));
    return (this.ranked ??= PRICES.map((times) => at(times * this.price)));
  }

  private thin(): void {
    const kept = new Set(this.rankings().flatMap((ranking) => ranking.slice(0, MOST_KEPT / 2)));
    for (const [outline, candidate] of this.byOutline)
      if (!kept.has(candidate)) this.byOutline.delete(outline);
  }
}
