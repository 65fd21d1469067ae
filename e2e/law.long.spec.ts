import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { completes, loopbackChat } from '@heldout/gemini/testing';
import { RandomStream } from '@heldout/scoring';
import { Arena } from './support/api';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';

const folder = scratchFolder();

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const csvOf = (head, count, row) =>
  [head, ...Array.from({ length: count }, (_, index) => row(index))].join('\n');
const lawIn = async (file, target, ...args) =>
  JSON.parse((await heldout(['law', file, '--target', target, '--seconds', '3', '--json', ...args])).stdout);

describe('heldout law', () => {
  it('finds the third law in the eight planets, predicts and plots', async () => {
    const plot = join(folder, 'fit.html');

    const found = await lawIn(
      resolve('examples/laws/planets.csv'),
      'period',
      '--predict',
      fileOf('new.csv', 'name,axis\nCeres,2.77\nlost,\n'),
      '--plot',
      plot,
    );

    expect(found).toMatchObject({
      isLaw: true,
      formula: expect.stringMatching(/^([\d.]+\*)?axis\^\(3\/2\)$/),
      predictions: [expect.closeTo(4.61, 2), null],
    });
    expect(readFileSync(plot, 'utf8')).toContain('Residuals against axis');
  });

  it('says that noise has no law', async () => {
    const random = new RandomStream('noise', 'table');
    const file = fileOf(
      'noise.csv',
      csvOf('a,b,y', 300, () => [1, 2, 3].map(() => random.uniform(1, 5))),
    );

    const { stdout } = await heldout(['law', file, '--target', 'y', '--seconds', '2']);

    expect(stdout).toMatch(/No law was found.*\ny = [\d.]+\n/);
  });

  it('reads a table as a European spreadsheet saves it, and leaves out a row with an empty cell', async () => {
    const row = (index) =>
      [index + 0.5, index === 3 ? '' : 4 * (index + 0.5) ** 2].join(';').replaceAll('.', ',');

    const found = await lawIn(fileOf('saved.csv', `\uFEFF${csvOf('side (m);area', 30, row)}`), 'area');

    expect(found).toMatchObject({ formula: '4*`side (m)`^2', rows: 29 });
  });

  it.each([
    ['years', (row) => [1971 + row, 1000 * 2 ** (row / 2)], 2031, 1000 * 2 ** 30],
    ['timestamps', (row) => [1.7e9 + 3600 * row, 5 + 2 * row + (row % 2) / 100], 1.7e9 + 3600 * 100, 205],
    ['a few wild rows', (row) => [row, row % 12 === 5 ? -9999 : 5 + 2 * row + (row % 2) / 100], 0, 5],
    ['a target of 0', (row) => [row, 0], 3, 0],
  ])('predicts from a table with %s', async (_, row, x, y) => {
    const found = await lawIn(
      fileOf('trend.csv', csvOf('x,y', 50, row)),
      'y',
      '--predict',
      fileOf('at.csv', `x\n${x}\n`),
    );

    expect(Math.abs(found.predictions[0] - y)).toBeLessThanOrEqual(y / 100);
  });

  it.each([
    ['x,y\n1,2\n2,4\n', 'a search needs 5'],
    [csvOf('x,why', 9, (x) => [x, x]), 'no column "y". It has: x, why'],
    [csvOf('x,y', 9, (x) => [x === 4 ? '4 kg' : x, x]), 'line 6: "x" is "4 kg"'],
    [csvOf('x;y', 9, (x) => `${x};1,23${x}`), 'decimals or thousands'],
    [csvOf('x,y', 9, (y) => [1, y]), 'no column of numbers that varies'],
  ])('refuses table %# with its cause', async (text, cause) => {
    expect(await heldout(['law', fileOf('bad.csv', text), '--target', 'y'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});

it('shows a large gap and a failed altered Mars for a model that only recites, and neither for the built-in method', async () => {
  const recalled = {
    longitude: 'c1 ~ 1.51; c2 ~ 0.093; c3 ~ 329; c1/(1 + c2*cos((longitude - c3)*pi/180))',
    days: 'c1 ~ 0.009147; c2 ~ 0.98; c3 ~ 5.74; c4 ~ 0.093; M = c1*days + c2 - c3; wrap(180/pi*(c3 + M + 2*c4*sin(M) + 1.25*c4^2*sin(2*M)), 360)',
  };
  const chat = await loopbackChat(({ messages }) => {
    if (chat.requests.length === 3) return completes('no formula');
    const { about, x } = JSON.parse(messages[1].content);
    return completes({ reasoning: '', formula: about.includes('Mars') ? recalled[x.name] : 'c1' });
  });
  const page = join(folder, 'kepler.html');

  const { stdout } = await heldout(
    ['kepler', '--attempts', '4', '--models', 'reciter', '--out', page, '--json'],
    {
      env: { HELDOUT_MODEL_URL: chat.url },
    },
  ).finally(chat.close);

  const [builtIn, model] = JSON.parse(stdout).reasoners.map(({ tests }) => tests);
  expect(builtIn).toMatchObject(
    Array(2).fill({
      gap: { isShown: false, ratio: expect.closeTo(1, 1) },
      passes: { invented: true, altered: true },
    }),
  );
  expect(model).toMatchObject(
    Array(2).fill({ gap: { isShown: true }, passes: { invented: false, altered: false } }),
  );
  expect(Math.min(...model.map(({ gap }) => gap.low))).toBeGreaterThan(3);
  expect(readFileSync(page, 'utf8')).toMatch(/with the Sun at the origin[^]*Residuals/);
});

describe('the arena', () => {
  let api, env;
  beforeAll(async () => {
    ({ api } = await serve());
    env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token };
  });

  it('lets an agent experiment, read residuals and hand in formulas', async () => {
    const agent = await api.withRole('proposer');
    const { id, inputs, outputs, result } = await agent.post('/v1/arenas/law/discoveries', { seed: 1 });
    const send = (route, body) => agent.send('POST', `/v1/discoveries/${id}/${route}`, body);
    const [target, formula] = [outputs[0], `c1*${inputs[0]}^c2`];

    const { body: experiment } = await send('experiments', {
      settings: [0.5, 1, 1.5, 2].map((level) => ({ [inputs[0]]: level })),
    });
    const { body: fit } = await send('fits', { target, formula });
    const refusals = [
      await send('fits', { target, formula: '2 +' }),
      await send('experiments', { settings: [{ [target]: 3 }] }),
      await send('model', { formulas: { [inputs[0]]: '1' } }),
    ];
    const { body: ended } = await send('model', { formulas: { [target]: formula } });

    expect([result, experiment.rowsLeft, fit.rows, fit.residuals.length]).toEqual([
      null,
      396,
      [0, 1, 2, 3],
      4,
    ]);
    expect(refusals.map(({ body }) => body.field)).toEqual(['formula', `settings.0.${target}`, 'formulas']);
    expect(Object.keys(ended.result.truth.laws).sort()).toEqual(outputs);
  });

  it('promotes a better method, which replays bit for bit, and reports on the evolution', async () => {
    const arena = new Arena(api, 'law');
    const files = { 'strategy.js': readFileSync('examples/laws/2-hold-the-rest.js', 'utf8') };
    const script = fileOf(
      'script.json',
      JSON.stringify([{ params: { rows: 8, steps: 0, spread: 0.05 } }, { files }]),
    );
    const page = join(folder, 'evolution.html');

    const { stdout } = await heldout(['evolve', 'law', '--script', script, '--report', page, '--json'], {
      env,
      cwd: folder,
    });

    const { outcomes, retrospect } = JSON.parse(stdout);
    expect(outcomes.map((outcome) => outcome === 'promoted')).toEqual([false, true]);
    expect(retrospect.champions.map(({ trial }) => trial)).toEqual([0, 2]);
    expect(retrospect.champions[1].gain.mean).toBeGreaterThan(0.05);
    expect(readFileSync(page, 'utf8')).toContain('believed');
    expect(await api.replay(arena.name)).toMatchObject({ ok: true, depth: 'scores', receipts: 2 });
  });
});
