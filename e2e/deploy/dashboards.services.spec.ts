import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Api, baselinesPlaced, evaluatorIsKnown } from '../support/api';
import { casesOf, project } from '../support/external';
import { startHeldout } from '../support/processes';
import { startFleet } from '../support/services';
import { until } from '../support/until';
import { DASHBOARDS, filledIn, QUERIES } from './support/dashboards';
import { SCRAPE_TOKEN, startPrometheus } from './support/prometheus';

const AUTOSCALER = parse(readFileSync('deploy/k8s/overlays/production/autoscaler.yaml', 'utf8'));
const AUDITOR_TOKEN = 'an-auditor-token-for-tests-only';

const home = project();

let gates, worker, auditor, prometheus, main, other, graded;
let refusals = 0;

const panel = (title, arena) =>
  prometheus.values(filledIn(QUERIES.find((query) => query.title === title).expr, arena));

/** A panel's values, by the legend of each series. */
async function seriesOf(title, arena) {
  const { expr, legendFormat } = QUERIES.find((query) => query.title === title);
  const { result } = await prometheus.get('query', { query: filledIn(expr, arena) });
  const legendOf = (labels) => legendFormat.replace(/\{\{(\w+)\}\}/g, (_, label) => labels[label]);
  return Object.fromEntries(result.map(({ metric, value }) => [legendOf(metric), Number(value[1])]));
}

/** The labels of an alert's instances, pending or firing. */
const alertsOf = async (name) =>
  (await prometheus.get('query', { query: `ALERTS{alertname="${name}"}` })).result.map(
    ({ metric }) => metric,
  );

async function startAuditor({ api }) {
  const child = startHeldout(['auditor', '--port', '0'], {
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: AUDITOR_TOKEN, HELDOUT_METRICS_TOKEN: SCRAPE_TOKEN },
  });
  const [, url] = await child.printed(/listening on (http:[^\s"]+)/);
  return Object.assign(child, { api: new Api(url, null) });
}

/** Waits until every target has been scraped, and then every rule evaluated, since this moment. */
async function caughtUp() {
  for (const series of ['up', 'arena_kind:heldout_cases:rate5m']) {
    const now = Date.now() / 1000;
    await until(
      `${series} is fresh`,
      async () => (await prometheus.values(`min(timestamp(${series}))`))[0] > now,
    );
  }
}

beforeAll(async () => {
  const fleet = await startFleet({ env: { HELDOUT_METRICS_TOKEN: SCRAPE_TOKEN } });
  const gate = () => fleet.gate({ env: { HELDOUT_AUDITOR_TOKEN: AUDITOR_TOKEN } });
  [worker, ...gates] = await Promise.all([fleet.worker({ args: ['--config', home.config] }), gate(), gate()]);
  await evaluatorIsKnown(gates[0].api);
  auditor = await startAuditor(gates[0]);
  main = await gates[0].api.arena({ name: 'main' });
  other = await gates[1].api.arena({ name: 'other' });
  // With such an arena, only the scrape token keeps the series of queues and processes.
  await gates[0].api.arena({ name: 'hidden', policy: { feedback: 'verdict' } });
  await gates[0].api.withRole('proposer');
  await gates[0].api.post('/v1/teams', { name: 'acme' });
  const { token } = await gates[0].api.post('/v1/tokens', { name: 'lead', role: 'admin', team: 'acme' });
  await gates[0].api.as(token).arena({ name: 'theirs' });
  graded = await home.arena(gates[0].api, { cases: casesOf(20), policy: { rule: 'fixed' } });
  prometheus = await startPrometheus({
    'heldout-gate': gates,
    'heldout-worker': [worker],
    'heldout-auditor': [auditor],
  });
  // Prometheus sees an increase only in a series that it saw before.
  await until('both gates are seen at zero', async () => {
    const seen = await prometheus.values('count by (instance) (heldout_verdicts_total{arena="other"})');
    return seen.length === 2;
  });

  // A win that is bought with latency, from which the auditor dissents.
  await main.judge({ level: 0.6, latency: 9 });
  // Either gate may reach a verdict, and a sum is put to the test only once both have.
  await until('each gate has refused a challenger', async () => {
    await main.via(gates[refusals % 2].api).judge({ level: 0.1, label: `refusal-${++refusals}` });
    const pages = await Promise.all(gates.map(({ api }) => api.as(SCRAPE_TOKEN).get('/metrics')));
    return pages.every((page) => /^heldout_verdicts_total.*"refused".* [1-9]\d*$/m.test(page));
  });
  await other.judge({ level: 0.1 });
  await main.sweep({ grid: { level: [0.2, 0.4] }, cases: 200 });
  await graded.judge({ skill: 0.1 });
  await until('every receipt is audited', async () => {
    const [audits] = await prometheus.values(
      'sum(heldout_audits_total{part="computed", arena=~"main|other"})',
    );
    return audits === refusals + 2;
  });
  await caughtUp();
});

describe('a real Prometheus that scrapes two gates, a worker and an auditor', () => {
  it.each(QUERIES)('has data for $title: $legendFormat', async ({ expr, legendFormat = '' }) => {
    const query = filledIn(expr, /grader|_set_/.test(expr) ? graded.name : 'main');
    const [{ metric } = {}] = (await prometheus.get('query', { query })).result;
    const inLegend = [...legendFormat.matchAll(/\{\{(\w+)\}\}/g)].map(([, label]) => label);

    expect(await prometheus.values(query)).not.toEqual([]);
    expect(inLegend.filter((label) => !metric[label])).toEqual([]);
  });

  it("has no data for an arena that does not exist, wherever a query names an arena's metric", async () => {
    const perArena = await prometheus.get('label/__name__/values', { 'match[]': '{arena=~".+"}' });
    const queries = QUERIES.filter(({ expr }) => perArena.some((name) => expr.includes(name)));

    expect(queries.length).toBeGreaterThan(10);
    for (const { title, expr } of queries)
      expect([title, await prometheus.values(filledIn(expr, 'missing'))]).toEqual([title, []]);
  });

  it.each(DASHBOARDS)('lists the arenas for the filter of "$title"', async ({ templating }) => {
    const { query } = templating.list.find(({ name }) => name === 'arena');
    const [, metric, label] = /^label_values\((.+), (\w+)\)$/.exec(query);

    const arenasOf = (team) =>
      prometheus.get(`label/${label}/values`, { 'match[]': metric.replace('$team', team) });

    expect(await arenasOf('.+')).toEqual(expect.arrayContaining(['main', 'other', 'theirs@acme']));
    expect(await arenasOf('acme')).toEqual(['theirs@acme']);
  });

  it("shows a set's wear and its grader's calls, and counts no baseline as a verdict", async () => {
    await baselinesPlaced(gates[0].api);

    expect(await panel('Trials on the set', graded.name)).toEqual([1]);
    expect(await panel('Budget left', graded.name)).toEqual([10 / 11]);
    expect(await prometheus.values(`sum(heldout_grader_calls_total{arena="${graded.name}"})`)).toEqual([40]);
    expect(await prometheus.values('sum(heldout_verdicts_total{arena="coldplate"})')).toEqual([0]);
  });

  it('counts each verdict once, whichever gate reached it', async () => {
    const [[refused], [rate]] = [await panel('Refused', 'main'), await panel('Refusal rate', 'main')];

    expect(await prometheus.values('sum(heldout_verdicts_total{arena=~"main|other"})')).toEqual([
      refusals + 2,
    ]);
    expect(await panel('Promoted')).toEqual([1]);
    expect(await panel('Refused', 'other')).toEqual([1]);
    // `increase` extrapolates from the last scrape to the present, which is a noticeable share of so short a run.
    expect(refused).toBeGreaterThanOrEqual(refusals);
    expect(refused).toBeLessThanOrEqual(Math.round(refusals * 1.4));
    expect(Math.abs(rate - refusals / (refusals + 1))).toBeLessThan(0.1);
  });

  it('counts the processes', async () => {
    const counts = await Promise.all(['Gates', 'Workers', 'Threads'].map((title) => panel(title)));

    expect(counts).toEqual([[2], [1], [1]]);
    expect(Object.keys(await seriesOf('Memory'))).toContain(
      `heldout-auditor ${new URL(auditor.api.url).host}`,
    );
  });

  it('shows each part of the audits by its outcome, and alerts on the one dissent', async () => {
    const shown = async (...args) =>
      Object.entries(await seriesOf(...args))
        .flatMap(([legend, value]) => (value > 0 ? legend : []))
        .sort();

    expect(await shown('Computed checks', 'main')).toEqual(['concur', 'dissent']);
    expect(await shown('Computed checks', 'other')).toEqual(['concur']);
    expect(await shown("The model's opinion")).toEqual(['absent']);
    expect(await shown('Dissents')).toEqual(['main computed']);
    expect(await alertsOf('HeldoutAuditorDissents')).toMatchObject([
      { alertstate: 'firing', arena: 'main', part: 'computed' },
    ]);
  });

  it('counts a check as promoted once it is, and only once', async () => {
    const counted = async () => {
      await caughtUp();
      return prometheus.values('sum(heldout_promotions_total{arena="other"})');
    };
    const pass = await other.receiptOf(await other.check({ level: 0.45 }));
    expect([pass.body.verdict, await counted(), await panel('Promoted', 'other')]).toEqual([
      'passed',
      [0],
      [0],
    ]);

    for (const { api } of gates) await api.post(`/v1/receipts/${pass.id}/promote`);

    expect([await counted(), await panel('Promoted', 'other')]).toEqual([[1], [1]]);
    await until('it is audited', async () => (await panel('Awaiting an audit'))[0] === 0);
  });

  it("shows the auditor's backlog while a replay is held up, and none afterwards", async () => {
    const backlogOtherThan = (before) =>
      until(`the auditor's backlog is not ${before}`, async () => {
        const values = await panel('Awaiting an audit');
        return values.some((value) => value !== before) && values;
      });
    // Stopped, so that the hold meets its replay and not the trial.
    auditor.signal('SIGSTOP');
    await other.judge({ level: 0.6, label: 'held' });
    const release = other.flag('hold-held');
    auditor.signal('SIGCONT');

    expect(await backlogOtherThan(0)).toEqual([1]);
    release();
    expect(await backlogOtherThan(1)).toEqual([0]);
  });

  it('knows every metric that the rules and the manual name', async () => {
    const known = await prometheus.get('label/__name__/values');
    const texts = ['deploy/observability/prometheus-rule.json', 'docs/guides/monitoring.md'].map((path) =>
      readFileSync(path, 'utf8'),
    );
    const named = texts.join().match(/(?<![:\w])heldout_\w+/g);

    expect(named.filter((name) => !known.includes(name) && !known.includes(`${name}_bucket`))).toEqual([]);
    expect(
      known.filter(
        (name) => name.startsWith('heldout_') && !named.includes(name.replace(/_(bucket|sum|count)$/, '')),
      ),
    ).toEqual([]);
  });

  it('counts the backlog once when the worker has gone, for the dashboard, the autoscaler and the alert', async () => {
    await worker.kill('SIGTERM');
    await main.propose({ level: 0.9 });
    await until('the alert is pending', async () => {
      const alerts = await prometheus.values('ALERTS{alertname="HeldoutNoWorkers",queue="shards-puppet-v1"}');
      return alerts.length === 1;
    });
    await caughtUp();
    const [atOne, atOther] = await prometheus.values(
      'sum by (instance) (heldout_queue_jobs{queue="shards-puppet-v1",state=~"waiting|prioritized|active"})',
    );

    expect(atOne).toBeGreaterThan(0);
    expect(atOther).toBe(atOne);
    expect(await panel('Backlog')).toEqual([atOne]);
    expect(await prometheus.values(AUTOSCALER.spec.triggers[0].metadata.query)).toEqual([atOne]);
    expect(await panel('Awaiting a verdict')).toEqual([1]);
  });

  it('tells an auditor that has lost its gate from one that has gone', async () => {
    const raised = async () => {
      const names = ['HeldoutAuditorCutOff', 'HeldoutNoAuditor'];
      return (await Promise.all(names.map(alertsOf))).flat().map(({ alertname }) => alertname);
    };
    expect([await raised(), await panel('Reaches the gate')]).toEqual([[], [1]]);

    await gates[0].kill();
    await until('it is cut off', async () => (await raised()).includes('HeldoutAuditorCutOff'));
    expect([await raised(), await panel('Reaches the gate')]).toEqual([['HeldoutAuditorCutOff'], [0]]);

    await auditor.kill();
    await until('it has gone', async () => (await raised()).join() === 'HeldoutNoAuditor');
    expect(await panel('Reaches the gate')).toEqual([]);
  });
});
