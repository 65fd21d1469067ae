import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { HeldoutClient } from '@heldout/client';
import { evaluatorIsKnown } from './support/api';
import { casesOf, project } from './support/external';
import { startFleet } from './support/services';
import { until } from './support/until';

const home = project({ grader: { concurrency: 3 }, metered: { concurrency: 4, ratePerMinute: 240 } });

let gate, api;

beforeAll(async () => {
  const fleet = await startFleet({ env: { HELDOUT_JOB_LOCK_MS: '3000' } });
  gate = await fleet.gate();
  api = gate.api;
  await Promise.all(
    [[], ['--evaluator', 'grader'], ['--evaluator', 'metered']].map((only) =>
      fleet.worker({ args: ['--config', home.config, ...only] }),
    ),
  );
  await evaluatorIsKnown(api);
});

it("holds two workers together to an evaluator's concurrency", async () => {
  const arena = await home.arena(api, { cases: casesOf(20), policy: { rule: 'fixed' } });
  const release = arena.flag(`hold-${arena.name}-champion`);
  const proposal = await arena.propose({ skill: 0.9, label: 'a' });
  const jobs = async () =>
    (await api.get('/v1/fleet')).queues.find(({ name }) => name.includes('grader'))?.jobs ?? {};

  await until(
    'the window has grown past the limit',
    async () => (await jobs()).waiting >= 3 && arena.noted('calls').length >= 3,
  );

  expect([(await jobs()).active, arena.noted('calls').length]).toEqual([3, 3]);
  release();
  expect((await api.ended(proposal)).verdict).toBe('promoted');
  const graders = (await api.get('/v1/fleet')).workers.filter(({ queues }) => queues.length === 1);
  expect(graders.map(({ queues }) => queues[0])).toEqual(Array(2).fill(expect.stringContaining('external')));
});

it("holds two workers together to an evaluator's rate", async () => {
  const arena = await home.arena(api, {
    cases: casesOf(16),
    policy: { rule: 'fixed' },
    config: { evaluator: 'metered' },
  });
  const startedAt = Date.now();

  await arena.judge({ skill: 0.9, label: 'a' });

  // At four a second, the 32nd call cannot come in the first seven. A busy machine only makes it later.
  expect(arena.noted('calls')).toHaveLength(32);
  expect(Date.now() - startedAt).toBeGreaterThan(6900);
});

it('rides out an evaluator that is down for a minute, at the cost of no finished case and with no promotion', async () => {
  const arena = await home.arena(api, {
    cases: casesOf(60),
    policy: { rule: 'fixed', maxCases: 60 },
    champion: { skill: 0.5, downAs: 'crash' },
  });
  const proposal = await arena.propose({ label: 'twin' });
  await until('some cases are done', () => arena.noted('answers').length >= 10);

  const recover = arena.flag(`down-${arena.name}`);
  // Pauses of 1, 2, 4, 8, 16 and 30 seconds come before a seventh attempt.
  await until('it has been down for a minute', () => /"attempt":7,"fault"/.test(gate.stderr), 180_000);
  recover();
  const receipt = await arena.receiptOf(proposal);

  const answered = arena
    .noted('answers')
    .filter(({ label }) => label === 'twin')
    .map(({ id }) => id);
  expect([answered.length, new Set(answered).size]).toEqual([60, 60]);
  expect(receipt).toMatchObject({
    body: { verdict: 'refused' },
    details: { means: { champion: { correct: 0.5 }, challenger: { correct: 0.5 } } },
  });
}, 300_000);

it('loads 100,000 cases in less memory than they take, and refuses a body past the limit before it is sent', async () => {
  const arena = await home.arena(api, { cases: [] });
  const peakMb = () =>
    Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${gate.pid}/status`, 'utf8'))[1]) / 1000;
  // The thread that reads a set costs the same for one of any size.
  await home.arena(api, { cases: [{ id: 1 }, { id: 2 }] });
  const before = peakMb();
  function* file() {
    for (let id = 0; id < 100_000; id++)
      yield Buffer.from(`{"id":${id},"difficulty":${id / 1e5},"text":"${'x'.repeat(3000)}"}\n`);
  }

  const loaded = await new HeldoutClient(api).loadCases(arena.name, 'cases', Readable.from(file()));

  expect(loaded).toMatchObject({ size: 100_000, duplicates: { cases: 0 } });
  // The file has 300 MB.
  expect(peakMb() - before).toBeLessThan(175);
  expect((await arena.judge({ skill: 0.99 })).body.verdict).toBe('promoted');
  const status = await new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${api.token}`, 'content-length': 2 ** 31 };
    const sending = request(
      `${api.url}${arena.path}/case-sets/cases`,
      { method: 'PUT', headers },
      (reply) => {
        resolve(reply.statusCode);
        sending.destroy();
      },
    );
    sending.on('error', reject).write('{');
  });
  expect(status).toBe(413);
}, 300_000);
