import { questionOf, wordsFor } from '@heldout/claims';
import {
  type Actor,
  type Arm,
  balancesClasses,
  type Caller,
  casesIn,
  GateError,
  isPairwise,
  type NewClaim,
  type NewDesign,
  type Question,
  type StoredStrategy,
} from '@heldout/contracts';
import { identify } from '@heldout/ledger';
import type { Domain } from '@heldout/scoring';
import type { Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { findStrategy } from '../../arenas/strategies/strategy-rows';
import { withinReach } from '../../base/access/reach';
import { suggest } from '../../base/validation';
import { casesOfClaim } from './claim.kinds';

export interface Arms {
  treatment: StoredStrategy;
  control?: StoredStrategy;
}

/** What a designer asked for. It waits here for the pilot, and goes on the ledger with the check of it. */
export interface Plan extends Pick<NewDesign, 'model' | 'tokens'> {
  by: Actor;
  maxCases: number;
  alpha: number;
  placebo?: string;
}

/** Reads a claim and its design against one arena, and says what is wrong with either. */
export class ClaimTerms {
  /** On the strategies that it has read so far. */
  readonly warnings = new Set<string>();

  constructor(
    private readonly db: Transaction,
    private readonly domain: Domain,
    private readonly state: ArenaState,
    private readonly caller: Caller,
    private readonly checks: StrategyChecks,
  ) {}

  async read(body: NewClaim) {
    if (this.domain.isDeterministic?.(this.state.config))
      throw new GateError('WRONG_STATE', 'The arena has no noise, so one run answers any question.', {
        hint: 'Propose the strategy with a hypothesis instead.',
      });
    this.assertPlainMetrics();
    const treatment = await this.strategyOf(body.treatment, 'treatment');
    const control = body.control === null ? undefined : await this.strategyOf(body.control ?? {}, 'control');
    const question = this.question(body);
    const words = wordsFor(question);
    return {
      arms: { treatment, control },
      terms: {
        statement: body.statement ?? words.statement,
        refutation: body.refutation ?? words.refutation,
        question,
        sides: { treatment: treatment.id, control: control?.id },
        diff: await this.checks.diff(control ?? treatment, treatment),
      },
    };
  }

  async design(
    asked: NewDesign,
    { treatment, control }: Arms,
    by: Actor,
    ownerId: string,
  ): Promise<{ plan: Plan; placebo?: StoredStrategy }> {
    const { policy, config, caseSets } = this.state;
    const role = await casesOfClaim(this.db, this.state, ownerId);
    const practice = role === 'practiceCases' ? caseSets.practiceCases : undefined;
    const usualCases = Math.min(policy.maxCases, practice ? casesIn(practice) : Infinity);
    const { maxCases = usualCases, alpha = policy.alpha, model, tokens } = asked;
    if (alpha > policy.alpha) throw invalid('alpha', `may be at most the policy's, ${policy.alpha}`);
    // More would also wear a private set, or spend its budget, faster than the admin allowed a trial to.
    if (role === 'cases' && caseSets.cases && maxCases > policy.maxCases)
      throw invalid('maxCases', `on private cases may be at most the policy's, ${policy.maxCases}`);
    if (practice && maxCases > casesIn(practice))
      throw invalid(
        'maxCases',
        `may be at most the ${casesIn(practice)} practice cases, on which the claim runs`,
      );
    const usual =
      control && asked.placebo === undefined
        ? this.domain.placeboFor?.(config, treatment, control)
        : undefined;
    const placebo = asked.placebo
      ? await this.strategyOf(asked.placebo, 'placebo')
      : usual && identify(usual);
    return { plan: { by, maxCases, alpha, placebo: placebo?.id, model, tokens }, placebo };
  }

  /** A claim outlasts champions, and is about a plain mean. */
  private assertPlainMetrics(): void {
    const { config } = this.state;
    const uncapped = this.domain.metrics(config).find(({ autoCap }) => autoCap);
    const [what] = [
      uncapped && `the cap on "${uncapped.name}" moves with the champion`,
      isPairwise(config) && 'its judge only compares a strategy with the champion',
      balancesClasses(config) && 'its cases are weighed by class',
    ].filter(Boolean);
    if (what)
      throw new GateError('WRONG_STATE', `The arena takes no claims, since ${what}.`, {
        hint: 'Propose the strategy with a hypothesis instead.',
      });
  }

  private question({ metric: name, direction, smallestEffect }: NewClaim): Question {
    const metrics = this.domain.metrics(this.state.config);
    const names = metrics.map((each) => each.name);
    const metric = name === undefined ? metrics[0] : metrics[names.indexOf(name)];
    if (!metric) throw invalid('metric', `is none of ${names.join(', ')}`, suggest(name ?? '', names));
    const range = metric.max - metric.min;
    if ((smallestEffect ?? 0) >= range)
      throw invalid('smallestEffect', `must be under the metric's range, ${range}`);
    return questionOf({ direction, smallestEffect }, metric, metrics[0]!, this.state.policy);
  }

  private async strategyOf({ parent: id, ...patch }: Arm, field: string): Promise<StoredStrategy> {
    const parent = id ? await findStrategy(this.db, id, withinReach(this.caller)) : this.state.champion;
    if (!parent) throw invalid(`${field}.parent`, 'is no strategy of this gate');
    const { strategy, doubts } = await this.checks.layOver(this.state, parent, patch, [field]);
    for (const doubt of doubts) this.warnings.add(doubt);
    return strategy;
  }
}

const invalid = (field: string, message: string, more = '') =>
  new GateError('INVALID_FIELD', `${field} ${message}.${more}`, {
    field,
    hint: 'Check it against the arena.',
  });
