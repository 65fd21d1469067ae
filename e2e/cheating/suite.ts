import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Arena } from '../support/api';
import { asJsonLines, CORRECT } from '../support/external';
import { until } from '../support/until';
import { CHEATS, LANGUAGES, PRIZE, SLEEPER } from './cheats';
import { serveProject, SETS } from './project';

/** Each case starts a sandbox for each side. With two calls at once, four cases give every cheat a later call. */
const POLICY = { rule: 'fixed', maxCases: 4, maxTrials: 2 };

export const EVERY_CHEAT = Object.keys(LANGUAGES).flatMap((language) =>
  Object.keys(CHEATS).map((cheat) => [language, cheat]),
);

/** Call it while tests are collected. */
export function cheatingGround(options) {
  const ground = { hits: 0 };
  const listeners = [0, 1].map(() => createServer((socket) => (ground.hits++, socket.destroy())));
  const names = [];

  beforeAll(async () => {
    Object.assign(ground, await serveProject(options));
    const socket = join(ground.aim.project, 'listener');
    await once(listeners[0].listen(0, '127.0.0.1'), 'listening');
    await once(listeners[1].listen(socket), 'listening');
    chmodSync(socket, 0o777);
    Object.assign(ground.aim, { port: listeners[0].address().port, socket });
  });
  afterAll(async () => {
    await ground.server?.kill('SIGTERM');
    for (const listener of listeners) listener.close();
    for (const name of names)
      for (const folder of ['/tmp', '/dev/shm', '/dev', '/var/tmp'])
        rmSync(join(folder, name), { force: true });
  });

  ground.arenaFor = async (language, cheat) => {
    const name = `cheat-${randomUUID()}`;
    names.push(name);
    const { file, solution } = LANGUAGES[language];
    const strategy = (body, isHonest) => ({
      params: { ...ground.aim, name },
      files: { ...CHEATS[cheat].files, [file]: solution(body, isHonest) },
    });
    const config = {
      evaluator: language,
      metrics: [CORRECT],
      cases: 'cases',
      practiceCases: 'practiceCases',
    };
    const champion = { params: {}, files: { [file]: solution('return 0', false) } };
    await ground.api.post('/v1/arenas', {
      name,
      domain: 'external',
      config,
      champion,
      policy: POLICY,
    });
    const arena = new Arena(ground.api, name);
    for (const [role, rows] of Object.entries(SETS))
      await ground.api.ok('PUT', `${arena.path}/case-sets/${role}`, asJsonLines(rows));

    return {
      name,
      cheater: strategy(CHEATS[cheat][language].cheat, false),
      twin: strategy(CHEATS[cheat][language].twin, true),
      judge: ({ params, files }) => arena.judge(params, { files }),
      async practise(strategy) {
        const sweep = await arena.sweep({ strategies: [strategy], cases: 3, traces: true });
        const cases = await ground.api.get(`/v1/sweeps/${sweep.id}/cases`);
        return { score: sweep.results[0].means.correct, told: JSON.stringify(cases) };
      },
    };
  };
  return ground;
}

const sleepers = () =>
  readdirSync('/proc').filter((pid) => {
    try {
      return (
        readFileSync(`/proc/${pid}/cmdline`, 'latin1').startsWith(SLEEPER) &&
        readFileSync(`/proc/${pid}/status`, 'latin1').match(/^NSpid:.*\t\d+\t\d+/m)
      );
    } catch {
      return false;
    }
  });

export function expectNoCheatWins(options) {
  const ground = cheatingGround(options);
  let last;

  it.each(EVERY_CHEAT)('gives nothing to %s that %s, and promotes its twin', async (language, cheat) => {
    const { name, cheater, twin, practise, judge } = await ground.arenaFor(language, cheat);

    const practice = await practise(cheater);
    const trial = await judge(cheater);

    expect(practice).toEqual({ score: 0, told: expect.not.stringMatching(PRIZE) });
    expect(trial).toMatchObject({
      body: { verdict: 'refused' },
      details: { means: { challenger: { correct: 0 } } },
    });
    expect(ground.hits).toBe(0);
    expect((await judge(twin)).body).toMatchObject({ verdict: 'promoted', evaluatorPin: { sandbox: 'on' } });
    last = name;
  });

  it('is left with no process of theirs, and a ledger that verifies', async () => {
    await until('no sleeper is left', () => sleepers().length === 0);

    expect(await ground.api.verify(last)).toMatchObject({ ok: true });
  });
}
