import { ARENA, dashboard, QUEUE } from './dashboard';
import { bars, figure, lines, percentiles } from './panels';

const THROUGHPUT = `arena_kind:heldout_cases:rate5m{${ARENA}}`;
const PROCESSES = 'job=~"heldout-(gate|worker|auditor)"';

export const fleet = dashboard({
  uid: 'heldout-fleet',
  title: 'Heldout: fleet',
  from: 'now-3h',
  rows: {
    'At a glance': [
      figure('Gates', 'Gates that answer Prometheus.', 'sum(up{job="heldout-gate"})'),
      figure('Workers', 'Workers that answer Prometheus.', 'sum(up{job="heldout-worker"})'),
      figure('Threads', 'Scoring threads in all workers.', 'sum(heldout_worker_threads)'),
      figure(
        'Backlog',
        'Shards that wait or run, in all arenas. The autoscaler follows this.',
        'sum(queue:heldout_backlog_jobs:sum{queue=~"(.+/)?shards-.+"})',
      ),
      figure('Oldest job', 'In any queue.', 'max(heldout_queue_oldest_job_age_seconds)').unit('s'),
      figure('Cases a second', 'In the chosen arenas, over five minutes.', `sum(${THROUGHPUT})`),
    ],
    'Work in the chosen arenas': [
      lines('Throughput', 'Cases a second, over five minutes.', 'short', {
        '{{arena}} {{kind}}': THROUGHPUT,
      }),
      lines(
        'Shard time',
        'Shards are sized to take a tenth of a second in a trial, and up to a second in a sweep.',
        's',
        percentiles(`heldout_shard_seconds_bucket{${ARENA}}`, 'kind'),
      ),
      bars('Retries and failures', 'Shards that ran again, and trials that ran out of retries.', {
        'shard {{cause}}': `sum by (cause) (increase(heldout_shard_retries_total{${ARENA}}[$__interval]))`,
        'trial failed': `sum(increase(heldout_trial_failures_total{${ARENA}}[$__interval]))`,
      }),
    ],
    Graders: [
      bars('Grader calls', 'A hidden trial counts in full as it begins, since its length is secret.', {
        '{{arena}} {{kind}}': `sum by (arena, kind) (increase(heldout_grader_calls_total{${ARENA}}[$__interval])) > 0`,
      }).span(12),
      bars('Grader faults', 'Calls that gave no answer. In hidden trials, only outages count.', {
        '{{queue}} {{kind}}': `sum by (queue, kind) (increase(heldout_grader_faults_total{${QUEUE}}[$__interval]))`,
      }).span(12),
    ],
    "Queues: the chosen teams' and the common ones": [
      lines('Jobs', 'If results pile up, add gates rather than workers.', 'short', {
        '{{queue}} {{state}}': `max by (queue, state) (heldout_queue_jobs{${QUEUE}})`,
      }),
      lines('Age of the oldest job', 'Among those that wait or run.', 's', {
        '{{queue}}': `max by (queue) (heldout_queue_oldest_job_age_seconds{${QUEUE}})`,
      }),
      lines('Workers listening', 'Each version of a domain has its own queue.', 'short', {
        '{{queue}}': `max by (queue) (heldout_queue_workers{${QUEUE}})`,
      }),
    ],
    Processes: [
      lines('Worker load', "The share of each worker's threads that is scoring.", 'percentunit', {
        '{{instance}}':
          'sum by (instance) (rate(heldout_worker_busy_seconds_total[$__rate_interval])) / sum by (instance) (heldout_worker_threads)',
      }),
      lines('CPU', 'Cores in use. A gate cannot use much more than one.', 'short', {
        '{{job}} {{instance}}': `rate(process_cpu_seconds_total{${PROCESSES}}[$__rate_interval])`,
      }),
      lines('Memory', 'Resident size.', 'bytes', {
        '{{job}} {{instance}}': `process_resident_memory_bytes{${PROCESSES}}`,
      }),
    ],
    Gates: [
      lines('Requests', 'By class of status.', 'reqps', {
        '{{status}}': 'sum by (status) (rate(heldout_http_requests_total[$__rate_interval]))',
      }),
      lines(
        'Request time',
        'Streams and requests with ?wait are left out.',
        's',
        percentiles('heldout_http_request_duration_seconds_bucket'),
      ),
      lines('Dependencies', '1 while every gate can reach it.', 'none', {
        '{{dependency}}': 'min by (dependency) (heldout_dependency_up)',
      }),
    ],
    Auditor: [
      lines('Awaiting an audit', 'Receipts that it has seen and not yet audited, in all arenas.', 'short', {
        receipts: 'max(heldout_auditor_waiting_receipts)',
      }).span(12),
      lines(
        'Reaches the gate',
        '1 while the gate answers its token. At 0, it sees no new receipts.',
        'none',
        {
          auditor: 'max(heldout_auditor_gate_up)',
        },
      ).span(12),
    ],
  },
});
