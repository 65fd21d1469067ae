import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundleHeldout } from '../scripts/bundle.js';
import { Arena } from './support/api';
import { project } from './support/external';
import { serve } from './support/serve';

/** Builds the product with one line more in its list of features. */
async function productWith(line) {
  const withLine = {
    name: 'with-line',
    setup: (bundler) =>
      bundler.onLoad({ filter: /features\/features\.ts$/ }, ({ path }) => ({
        contents: `${readFileSync(path, 'utf8')}\n${line}`,
        loader: 'ts',
      })),
  };
  await bundleHeldout({ outdir: 'tmp/e2e/new-kind', plugins: [withLine] });
  return resolve('tmp/e2e/new-kind/main.js');
}

let api;

beforeAll(async () => {
  const from = JSON.stringify(resolve('e2e/support/audition.ts'));
  ({ api } = await serve({
    entry: await productWith(`import { AuditionModule } from ${from}; FEATURES.push(AuditionModule);`),
  }));
});

it('takes a new kind of trial from one file and one line, to a receipt that verifies', async () => {
  const arena = new Arena(api, 'causal');
  const before = await arena.describe();
  const { results } = await arena.sweep({ strategies: [{ params: { samples_per_arm: 150 } }], cases: 1 });

  const receipt = await arena.receiptOf(await api.post(`/audition/causal/${results[0].strategy.id}`));

  expect(receipt.body).toMatchObject({
    purpose: 'audition',
    verdict: expect.stringMatching(/^(un)?confirmed$/),
  });
  expect(await arena.describe()).toMatchObject({ champion: before.champion, budget: before.budget });
  expect(await api.verify('causal')).toMatchObject({ ok: true });
});

it('keeps a kind that spends no alpha off a private set', async () => {
  const arena = await project().arena(api, { cases: [{ question: 1 }, { question: 2 }] });
  const { name, champion } = await arena.describe();

  const proposal = await api.ended(await api.post(`/audition/${name}/${champion.id}`));

  expect(proposal).toMatchObject({
    status: 'cancelled',
    cause: expect.stringContaining("outside the set's budget"),
  });
  expect(await api.verify(name)).toMatchObject({ ok: true });
});
