import { readFileSync } from 'node:fs';
import { describeDomain, Practice, practiceCases } from '@heldout/scoring/testing';
import { law } from './law';
import { Lab } from './world/lab';
import { answersOf, score } from './world/score';
import { drawWorld, RANGE, TESTS_INSIDE } from './world/world';

const code = (source, params) => ({ params, files: { 'strategy.js': source } });
const example = (name, params) => code(readFileSync(`examples/laws/${name}.js`, 'utf8'), params);
const practice = new Practice(law);
const WORLDS = practiceCases('worlds', 200).map(({ seed }) => drawWorld(seed));

describeDomain(law, {
  cases: 4,
  challengers: [
    { params: { rows: 8, hold: 1, steps: 12, robust: true, groups: true, functions: true, waves: true } },
    example('2-hold-the-rest'),
  ],
});

it('draws one to three linked laws, an input that does nothing, and tests that mostly lie outside the range', () => {
  expect(new Set(WORLDS.map(({ mechanisms }) => mechanisms.length))).toEqual(new Set([1, 2, 3]));
  for (const { inputs, outputs, mechanisms, tests } of WORLDS) {
    const causes = mechanisms.map((mechanism) => mechanism.law.variables);
    expect(inputs.some((name) => !causes.flat().includes(name))).toBe(true);
    expect(causes.map((own) => own.some((name) => outputs.includes(name)))).toEqual(
      causes.map((_, order) => order > 0),
    );
    expect(mechanisms.every(({ truth }) => truth.every((value) => value > 0 && value < Infinity))).toBe(true);
    expect(
      tests.columns.get(inputs[0]).filter((level) => level >= RANGE.low && level <= RANGE.high),
    ).toHaveLength(TESTS_INSIDE);
  }
});

it('gives the true laws a full score, and no formula none', () => {
  const lab = new Lab(WORLDS[0]);
  const laws = Object.fromEntries(
    lab.world.mechanisms.map(({ variable, law: { text } }) => [variable, text]),
  );

  expect(score(lab, answersOf(lab, laws)).metrics).toEqual({
    score: 1,
    accuracy: 1,
    structure: 1,
    exact: 1,
    rows: 0,
  });
  expect(score(lab, answersOf(lab, {})).metrics).toEqual({
    score: 0,
    accuracy: 0,
    structure: 0,
    exact: 0,
    rows: 0,
  });
});

it('scores a constant, a line and a polynomial below the first champion', async () => {
  const curves = [0, 1, 4].map((degree) => practice.strategy(example('baselines/curve', { degree })));

  const scores = await practice.scores([practice.champion, ...curves], practiceCases('curves', 16));

  const [champion, ...others] = scores.map((side) => side.reduce((sum, metrics) => sum + metrics.score, 0));
  expect(Math.max(...others)).toBeLessThan(champion);
});

it.each([
  ['lab.run([{ [lab.inputs[0]]: 9 }])', 'must be from 0.5 to 2'],
  ['lab.run(Array(300).fill({})); lab.run(Array(300).fill({}))', '100 are left'],
  ['lab.run(Array(400).fill({})); lab.fit(lab.outputs[0], "c1*c2*c3" + "+1".repeat(900))', 'Shorten it'],
  ['lab.search(lab.outputs[0])', 'It takes 2 rows'],
  ['lab.run([{}]); lab.fit(lab.inputs[0], "c1")', 'is none of'],
  ['return { formulas: { [lab.outputs[0]]: lab.outputs[0] } }', 'is unknown'],
  ['return { formulas: { [lab.outputs[0]]: "c1" } }', 'which are 0'],
])('fails a strategy that does %s, and says why', async (body, why) => {
  const strategy = practice.strategy(code(`export function discover(lab) { ${body} }`));

  expect(await practice.run(strategy, practiceCases('misuse', 1)[0])).toMatchObject({
    status: 'failed',
    failure: expect.stringContaining(why),
  });
});

it('gives the bits that its receipts were signed with', async () => {
  const strategy = practice.strategy({
    params: { steps: 10, robust: true, groups: true, functions: true, waves: true },
  });

  const [scores] = await practice.scores([strategy], practiceCases('bits', 3));

  expect(scores.map((metrics) => metrics.score)).toMatchInlineSnapshot(`
   [
     0.34190184245921773,
     0.20697923350760336,
     0.13638938264497916,
   ]
  `);
});
