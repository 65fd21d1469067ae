import {
  contentOf,
  type JsonObject,
  type StoredStrategy,
  type Strategy,
  type StrategyDiff,
  type StrategyPatch,
  type Versioned,
} from '@heldout/contracts';
import { diffStrategies } from '@heldout/ledger';
import type { DomainRegistry } from '@heldout/scoring';
import { validate } from '../../base/validation';
import { StrategyBuilder } from './lay-over';
import { unknownNames } from './unknown-names';

/** What decides which strategies an arena takes. */
export interface StrategyTerms {
  domain: Versioned;
  config: JsonObject;
  champion: Strategy;
}

export interface Change {
  terms: StrategyTerms;
  parent: Strategy;
  patch: StrategyPatch;
  /** Where the patch stands in the request. */
  at: string[];
}

export interface Built {
  strategy: StoredStrategy;
  /** On names that may be misspelt. */
  doubts: string[];
}

export const builderFor = ({ domain, config }: Omit<StrategyTerms, 'champion'>, domains: DomainRegistry) =>
  new StrategyBuilder(domains.get(domain).strategySchema(config));

export function buildStrategy({ terms, parent, patch, at }: Change, domains: DomainRegistry): Built {
  const builder = builderFor(terms, domains);
  return {
    strategy: builder.layOver(parent, patch, at),
    doubts: unknownNames([patch], [terms.champion, parent], builder.described),
  };
}

export function checkChampion(terms: StrategyTerms, domains: DomainRegistry): void {
  const builder = builderFor(terms, domains);
  builder.checkBlobs(terms.champion, ['champion']);
  validate(builder.schema, contentOf(terms.champion), ['champion']);
}

/** The JSON Schema, as text. */
export function describeStrategies(terms: Omit<StrategyTerms, 'champion'>, domains: DomainRegistry): string {
  return JSON.stringify(builderFor(terms, domains).described);
}

export function diffBetween({ from, to }: Record<'from' | 'to', Strategy>): StrategyDiff {
  return diffStrategies(from, to);
}

export const STRATEGY_TASKS = [buildStrategy, checkChampion, describeStrategies, diffBetween];
