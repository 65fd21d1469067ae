import type { RandomStream } from '@heldout/scoring';
import { Archive } from './archive';
import { type Candidate, EXACT, fitted, QUICKLY, scoreOf, THOROUGHLY } from './candidate';
import { type MoveFamily, MOVES } from './moves';
import { weighBy, weightsFor } from './noise';
import { pruned } from './prune';
import { type Data, Sample, unitsOf } from './sample';
import { copyOf, factorsIn, freeValuesIn, type Sum, termsIn, tidy } from './shape';
import { startsFor } from './starts';
import { Workshop } from './workshop';

const MOST_TERMS = 10;
const MOST_FACTORS = 5;
const MOST_FREE_VALUES = 26;
const FRESH_SHARE = 0.3;

export interface SearchTerms {
  random: RandomStream;
  /** Of a formula's length, against its misses. At 1 the two are in the same unit. */
  price: number;
  families: readonly MoveFamily[];
  /** Whether a few wild rows are taken for faults. */
  isRobust: boolean;
  /** It searches on this many of the first rows, until it is widened. */
  rows?: number;
}

/** Symbolic regression, a step at a time. The same terms and steps always give the same bits. */
export class Search {
  sample: Sample;
  archive: Archive;
  private shop: Workshop;
  private readonly starts: Sum[];
  private readonly moves;

  constructor(
    private readonly data: Data,
    private readonly terms: SearchTerms,
  ) {
    this.sample = new Sample(data, unitsOf(data), terms.rows);
    this.sample.weigh(weightsFor(this.sample.target, 0.3));
    this.shop = new Workshop(this.sample, terms.random);
    this.archive = new Archive(terms.price);
    this.moves = terms.families.flatMap((family) => MOVES[family]);
    this.starts = startsFor(this.shop, terms.families.includes('functions'));
    for (const sum of this.starts) this.consider(copyOf(sum));
  }

  get isExact(): boolean {
    return this.archive.best.error <= EXACT;
  }

  /** Changes one formula and fits it. */
  step(): void {
    const { shop, terms } = this;
    if (shop.variables === 0) return;
    const isFresh = shop.chance(FRESH_SHARE);
    const parent = isFresh ? undefined : this.archive.parent(terms.random);
    const sum = copyOf(
      parent?.sum ?? this.starts[shop.chance(0.8) ? 1 : terms.random.below(this.starts.length)]!,
    );
    for (let moves = terms.random.pick([1, 1, 1, 2, 2, isFresh ? 3 : 1]); moves > 0; moves--) {
      terms.random.pick(this.moves)(sum, shop);
      tidy(sum);
    }
    if (termsIn(sum).length <= MOST_TERMS && factorsIn(sum).length <= MOST_FACTORS)
      this.consider(sum, parent);
  }

  /** Takes in what another search of the same data has found. */
  adopt(sums: Sum[]): void {
    for (const sum of sums) this.archive.add(fitted(copyOf(sum), this.sample, QUICKLY));
  }

  /** Learns from the best formula how the noise varies, goes over to `rows` rows, and fits the best again. */
  reweigh(rows = this.sample.rows, mostKept = Infinity): void {
    const { price, random, isRobust } = this.terms;
    const { front, all, best } = this.archive;
    const sample = new Sample(this.data, this.sample.units, rows);
    sample.work = this.sample.work;
    weighBy(best.sum, sample, isRobust);
    [this.sample, this.shop, this.archive] = [sample, new Workshop(sample, random), new Archive(price)];
    const leading = all.sort((a, b) => scoreOf(a, price) - scoreOf(b, price)).slice(0, mostKept);
    for (const { sum } of new Set([...leading, ...front]))
      this.archive.add(fitted(copyOf(sum), sample, QUICKLY));
    this.archive.add(fitted(copyOf(this.starts[0]!), sample, QUICKLY));
    this.archive.add(pruned(fitted(copyOf(this.archive.best.sum), sample, THOROUGHLY), sample, price));
  }

  private consider(sum: Sum, parent?: Candidate): void {
    const { sample, archive, terms } = this;
    if (freeValuesIn(sum).length > Math.min(MOST_FREE_VALUES, Math.max(2, sample.rows / 2))) return;
    const rough = fitted(sum, sample, QUICKLY);
    if (!archive.isPromising(rough) || rough.error > 0.9 * (parent?.error ?? Infinity))
      return archive.add(rough);
    archive.add(pruned(fitted(sum, sample, THOROUGHLY), sample, terms.price));
  }
}
