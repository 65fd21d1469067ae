import { AuditOutcome, inTeam, type JsonObject, teamOf } from '@heldout/contracts';
import { MetricsRegistry } from '@heldout/platform';
import { Injectable } from '@nestjs/common';
import { Counter, exponentialBuckets, Histogram } from 'prom-client';

const MOST_ARENA_LABELS = 200;
const OTHER_ARENAS = '_other';
const AUDIT_PARTS = ['computed', 'model'];

const REASONS = {
  promoted: ['beat-margin'],
  passed: ['beat-margin'],
  refused: ['below-margin', 'worse', 'guardrail', 'capped-loss'],
  inconclusive: ['out-of-cases', 'out-of-budget', 'gave-up', 'missing-answers'],
  frontier: ['undominated'],
  dominated: ['no-gain', 'capped-loss'],
  infeasible: ['infeasible'],
  crashed: ['failed'],
};

/** Counts only what this gate has committed, so that a sum over gates counts everything once. */
@Injectable()
export class Meters {
  private readonly labelled = new Set<string>();
  private readonly verdicts;
  private readonly promotions;
  private readonly audits;
  private readonly cases;
  private readonly calls;
  private readonly retries;
  private readonly failures;
  private readonly abandonments;
  private readonly timeToVerdict;
  private readonly shardTime;

  constructor(registry: MetricsRegistry) {
    const registers = [registry];
    const counter = (name: string, help: string, ...labels: string[]) =>
      new Counter({ name, help, labelNames: ['arena', ...labels], registers });
    const histogram = (name: string, help: string, buckets: number[], ...labels: string[]) =>
      new Histogram({ name, help, buckets, labelNames: ['arena', ...labels], registers });

    registry.announceRole('gate');
    this.verdicts = counter('heldout_verdicts_total', 'Receipts signed.', 'verdict', 'reason');
    this.promotions = counter(
      'heldout_promotions_total',
      'Challengers crowned, by a trial or after a check.',
    );
    this.audits = counter('heldout_audits_total', 'Audits recorded, once for each part.', 'part', 'outcome');
    this.cases = counter('heldout_cases_total', 'Cases whose scores were stored.', 'kind');
    this.calls = counter(
      'heldout_grader_calls_total',
      'Calls to evaluators. A hidden run counts in full as it begins.',
      'kind',
    );
    this.retries = counter('heldout_shard_retries_total', 'Shards queued again.', 'cause');
    this.failures = counter('heldout_trial_failures_total', 'Trials whose retries ran out.');
    this.abandonments = counter('heldout_abandonments_total', 'Trials that ended with no verdict.');
    this.timeToVerdict = histogram(
      'heldout_time_to_verdict_seconds',
      'From submission to receipt.',
      exponentialBuckets(0.25, 3, 11),
    );
    this.shardTime = histogram(
      'heldout_shard_seconds',
      "A worker's time on one shard.",
      exponentialBuckets(0.02, 2.5, 11),
      'kind',
    );
  }

  countEvent(arenaName: string, type: string, data: JsonObject): void {
    const { verdict, reason = 'hidden', seconds } = data;
    const arena = this.labelOf(arenaName);
    if (type === 'proposal.failed') this.failures.inc({ arena });
    if (type === 'ledger.abandonment') this.abandonments.inc({ arena });
    if (type === 'receipt.promoted') this.promotions.inc({ arena });
    if (type === 'receipt.audited')
      for (const part of AUDIT_PARTS.filter((each) => each in data))
        this.audits.inc({ arena, part, outcome: String(data[part]) });
    // A claim's verdicts and a baseline's would blur the rates of promotion and refusal.
    if (type !== 'proposal.decided' || data['claimId'] || data['baseline']) return;
    this.verdicts.inc({ arena, verdict: String(verdict), reason: String(reason) });
    if (verdict === 'promoted') this.promotions.inc({ arena });
    this.timeToVerdict.observe({ arena }, Number(seconds));
  }

  countShard(
    arenaName: string,
    kind: string,
    cases: number,
    { busyMs, calls = 0 }: { busyMs: number; calls?: number },
  ): void {
    const labels = { arena: this.labelOf(arenaName), kind };
    this.cases.inc(labels, cases);
    this.shardTime.observe(labels, busyMs / 1000);
    this.calls.inc(labels, calls);
  }

  countCalls(arenaName: string, kind: string, calls: number): void {
    this.calls.inc({ arena: this.labelOf(arenaName), kind }, calls);
  }

  countRetry(arenaName: string, cause: 'lost' | 'fault'): void {
    this.retries.inc({ arena: this.labelOf(arenaName), cause });
  }

  /** The first sight of an arena starts all its series at zero, since `increase()` misses a series' first value. */
  labelOf(arenaName: string): string {
    const arena =
      this.labelled.has(arenaName) || this.labelled.size < MOST_ARENA_LABELS
        ? arenaName
        : inTeam(OTHER_ARENAS, teamOf(arenaName));
    if (!this.labelled.has(arena)) this.startAtZero(arena);
    return arena;
  }

  private startAtZero(arena: string): void {
    this.labelled.add(arena);
    for (const [verdict, reasons] of Object.entries(REASONS)) {
      for (const reason of [...reasons, 'hidden']) this.verdicts.inc({ arena, verdict, reason }, 0);
    }
    for (const part of AUDIT_PARTS) {
      for (const outcome of AuditOutcome.options) this.audits.inc({ arena, part, outcome }, 0);
    }
    for (const kind of ['trial', 'sweep']) {
      this.cases.inc({ arena, kind }, 0);
      this.calls.inc({ arena, kind }, 0);
      this.shardTime.zero({ arena, kind });
    }
    for (const cause of ['lost', 'fault']) this.retries.inc({ arena, cause }, 0);
    this.promotions.inc({ arena }, 0);
    this.failures.inc({ arena }, 0);
    this.abandonments.inc({ arena }, 0);
    this.timeToVerdict.zero({ arena });
  }
}
