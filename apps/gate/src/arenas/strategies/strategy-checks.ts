import { GateError, type Strategy, type StrategyDiff, type StrategyPatch } from '@heldout/contracts';
import { hashText } from '@heldout/ledger';
import { DomainRegistry } from '@heldout/scoring';
import { byteSize } from '@heldout/wording';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import type { JsonSchema } from '../../base/validation';
import { type BlobNeeds, blobNeedsOf } from './blob-needs';
import { takesNoBlobs } from './lay-files';
import {
  type Built,
  buildStrategy,
  checkChampion,
  describeStrategies,
  diffBetween,
  type StrategyTerms,
} from './strategy-tasks';

/** Without the rest of an arena's state, which would be copied to a thread too. */
export const strategyTermsOf = ({ domain, config, champion }: StrategyTerms): StrategyTerms => ({
  domain,
  config,
  champion,
});

/** Checks strategies, in a thread where that can take long. Call it before taking a lock. */
@Injectable()
export class StrategyChecks {
  /** Every reading of an arena needs one, and should start no thread. */
  private readonly descriptions = new LRUCache<string, string>({
    maxSize: 8 * 1024 * 1024,
    sizeCalculation: (text) => text.length,
  });

  constructor(
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly domains: DomainRegistry,
    private readonly threads: Threads,
  ) {}

  async layOver(
    terms: StrategyTerms,
    parent: Strategy,
    patch: StrategyPatch,
    at: string[] = [],
  ): Promise<Built> {
    const change = { terms: strategyTermsOf(terms), parent, patch, at };
    const built = await this.threads.check(buildStrategy, change, {
      isSlow: this.isSlow(terms, [parent, patch]),
    });
    this.admitBlobs(terms, blobNeedsOf([built.strategy]));
    return built;
  }

  /** What a schema cannot say: the gate's limit on size, and whether the arena's evaluator could be given them. */
  admitBlobs(terms: Omit<StrategyTerms, 'champion'>, needs: BlobNeeds): void {
    this.checkBlobsAreRead(terms, needs);
    this.checkBlobBytes(needs.mostBytes);
  }

  checkBlobBytes(bytes: number): void {
    if (bytes <= this.limits.strategyBlobBytes) return;
    throw new GateError(
      'LIMIT_EXCEEDED',
      `A strategy's blobs may have ${byteSize(this.limits.strategyBlobBytes)} together, and this is ${byteSize(bytes)}.`,
      { field: 'blobs', hint: "The gate's operator can raise HELDOUT_STRATEGY_GB." },
    );
  }

  async checkChampion(terms: StrategyTerms): Promise<void> {
    this.checkBlobsAreRead(terms, blobNeedsOf([terms.champion]));
    await this.threads.check(checkChampion, strategyTermsOf(terms), {
      isSlow: this.isSlow(terms, [terms.champion]),
    });
  }

  diff(from: Strategy, to: Strategy): Promise<StrategyDiff> {
    return this.threads.check(diffBetween, { from, to });
  }

  async describe({ domain, config }: StrategyTerms): Promise<JsonSchema> {
    const terms = { domain, config };
    const key = hashText(JSON.stringify(terms));
    const text =
      this.descriptions.get(key) ??
      (await this.threads.compute(describeStrategies, terms, { isSlow: this.isSlow(terms, []) }));
    this.descriptions.set(key, text);
    return JSON.parse(text) as JsonSchema;
  }

  /** Whether a strategy that is made of these parts can take long to check, however small they are. */
  isSlow({ domain, config }: Omit<StrategyTerms, 'champion'>, parts: StrategyPatch[]): boolean {
    const hasFiles = parts.some(({ files }) => Object.keys(files ?? {}).length > 0);
    return this.domains.get(domain).checksSlowly?.(config, { hasFiles }) ?? false;
  }

  private checkBlobsAreRead(
    { domain, config }: Omit<StrategyTerms, 'champion'>,
    { blobs: [blob] }: BlobNeeds,
  ): void {
    if (!blob || this.domains.get(domain).readsBlobs?.(config)) return;
    throw takesNoBlobs(
      blob.name,
      'no command is known to score it, and only a command is given blobs',
      'Give an evaluator that is a URL a "run" step. If it has a command already, start its worker first.',
    );
  }
}
