import { domains } from '@heldout/domains';
import { MetricsRegistry } from '@heldout/platform';
import { Counter, Gauge } from 'prom-client';
import { ScoringThreads } from './scorers/scoring-threads';

const GRADER_FAULTS = ['outage', 'crashed', 'timeout'];

export class WorkerMeters {
  private readonly shards;
  private readonly cases;
  private readonly busySeconds;
  private readonly graderFaults;

  constructor(registry: MetricsRegistry, threads: ScoringThreads) {
    const registers = [registry];
    const counter = (name: string, help: string, ...labels: string[]) =>
      new Counter({ name, help, labelNames: ['domain', ...labels], registers });

    registry.announceRole('worker');
    new Gauge({ name: 'heldout_worker_threads', help: 'Scoring threads.', registers }).set(threads.count);
    this.shards = counter('heldout_worker_shards_total', 'Shards taken.', 'outcome');
    this.cases = counter('heldout_worker_cases_total', 'Cases scored, those that the gate dropped included.');
    this.busySeconds = counter('heldout_worker_busy_seconds_total', 'Time that threads spent scoring.');
    this.graderFaults = new Counter({
      name: 'heldout_grader_faults_total',
      help: 'Calls to an evaluator that gave no answer.',
      labelNames: ['queue', 'kind'],
      registers,
    });
    for (const domain of domains.names) {
      for (const outcome of ['scored', 'fault']) this.shards.inc({ domain, outcome }, 0);
      for (const total of [this.cases, this.busySeconds]) total.inc({ domain }, 0);
    }
  }

  countScored(domain: string, cases: number, busyMs: number): void {
    this.shards.inc({ domain, outcome: 'scored' });
    this.cases.inc({ domain }, cases);
    this.busySeconds.inc({ domain }, busyMs / 1000);
  }

  expectGrader(queue: string): void {
    for (const kind of GRADER_FAULTS) this.graderFaults.inc({ queue, kind }, 0);
  }

  /** In a hidden trial a crash or a time-out would tell how its challenger fared, so only outages count there. */
  countGraderFaults(queue: string, answers: ({ kind: string } | undefined)[], isSecret = false): void {
    const counted = isSecret ? ['outage'] : GRADER_FAULTS;
    for (const answer of answers)
      if (answer && counted.includes(answer.kind)) this.graderFaults.inc({ queue, kind: answer.kind });
  }

  countFault(domain: string): void {
    this.shards.inc({ domain, outcome: 'fault' });
  }
}
