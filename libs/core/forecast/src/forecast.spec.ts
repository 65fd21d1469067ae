import type { Policy } from '@heldout/contracts';
import { currentRule } from '@heldout/decision';
import { forecast, type PlanInput } from './forecast';
import { describeForecast } from './format';
import { SCORES } from './testing/accuracy';
import { DETERMINISTIC, expectWithin, GRADED, NOISY, pilotOf, plan, POLICY, SCORE } from './testing/pilots';
import { referenceTrials } from './testing/reference';

describe('forecast', () => {
  it('gives the noise, gain and cost of the benchmark arena, with no warning', () => {
    const result = plan({}, { secondsAnEvaluation: 2, evaluationsLeft: 10_000, trialsLeft: 100 });

    expect(result.pilot).toMatchObject({ mean: 0.6, headroom: 0.4, failures: 0 });
    expect(result.pilot.spreadBetweenRuns).toBeCloseTo(Math.sqrt(0.2));
    expect(result.pilot.spreadAcrossCases).toBeCloseTo(Math.sqrt(0.24));
    const { useless, detectable } = result.scenarios.similar;
    const trial = {
      rule: currentRule('sequential'),
      policy: POLICY,
      alpha: 0.05,
      metrics: [SCORE],
      slices: {},
    };
    const { meanCases } = referenceTrials(trial, [SCORES['pass/fail'].drawWith(0)], 200);
    expectWithin(useless.evaluations, 2 * meanCases, 70);
    expect(useless.seconds).toBe(2 * useless.evaluations);
    expectWithin(detectable?.gain, 0.074, 0.018);
    expect(result.longestTrial).toEqual({ evaluations: 600, seconds: 1200 });
    expect(result.warnings).toEqual([]);
    expect(describeForecast(result)).toContain(
      'A trial takes at most 600 evaluator calls (20 min), if none fails.',
    );
  });

  it('repeats exactly, as plain JSON', () => {
    const input = {
      policy: { ...POLICY, maxCases: 8 },
      alpha: 0.05,
      metrics: [SCORE],
      slices: {},
      pilot: NOISY,
    };

    expect(JSON.parse(JSON.stringify(forecast(input, 100)))).toEqual(forecast(input, 100));
  });

  it('does not take a deterministic evaluator to mean that challengers are noiseless', () => {
    const { pilot, scenarios } = plan({ maxCases: 60 }, { pilot: DETERMINISTIC });

    expect(pilot.spreadBetweenRuns).toBe(0);
    expect(scenarios.unrelated.detectable!.gain).toBeGreaterThan(1.5 * scenarios.similar.detectable!.gain);
  });

  it('measures the headroom of a min metric downwards', () => {
    expect(plan({ maxCases: 5 }, { metrics: [{ ...SCORE, direction: 'min' }] }).pilot.headroom).toBe(0.6);
  });

  it('refuses an empty pilot, a score out of bounds and an unknown slice', () => {
    expect(() => plan({}, { pilot: [] })).toThrow('at least one case');
    expect(() => plan({}, { pilot: pilotOf([1, 2, 0]) })).toThrow('no "score" from 0 to 1');
    expect(() => plan({ guardrails: [{ metric: 'score', maxDrop: 0.1, slice: 'odd' }] })).toThrow('no slice');
  });
});

describe('groups', () => {
  const caseSet = { size: 400, groups: 80 };
  const inFives = (rows: number) =>
    Array.from({ length: rows / 5 }, (_, group) => [0, 1, 2, 3, 4].map((row) => 5 * group + row));

  it('counts a group as one case, and each of its rows as two calls', () => {
    const [grouped, single] = [plan({}, { caseSet }), plan({}, { caseSet: { size: 80 } })];

    expect(grouped.maxCases).toBe(80);
    expect(grouped.scenarios.similar.detectable!.gain).toBe(single.scenarios.similar.detectable!.gain);
    expect([grouped.longestTrial.evaluations, single.longestTrial.evaluations]).toEqual([800, 160]);
    expect(describeForecast(grouped)).toContain("The set's 400 rows make 80 groups");
  });

  it('measures how far the rows of a group move together', () => {
    const pilot = pilotOf([60, 1, 1], [40, 0, 0]);
    const alike = inFives(100);
    const mixed = Array.from({ length: 20 }, (_, group) => [0, 20, 40, 60, 80].map((row) => row + group));

    const [together, apart] = [alike, mixed].map((pilotGroups) => plan({}, { caseSet, pilot, pilotGroups }));

    expect(together.pilot).toMatchObject({ cases: 20, evaluations: 200 });
    expect(together.pilot.spreadAcrossCases).toBeCloseTo(Math.sqrt(0.24));
    expect(apart.pilot.spreadAcrossCases).toBe(0);
    expect(apart.scenarios.unrelated.detectable!.gain).toBeLessThan(
      together.scenarios.unrelated.detectable!.gain / 2,
    );
  });

  it.each<[string, Partial<PlanInput>]>([
    ['give the arena practice cases in such groups', { caseSet }],
    [
      'A practice group has 5 rows on average and a private one 20',
      { caseSet: { size: 400, groups: 20 }, pilotGroups: inFives(30) },
    ],
    ['A pilot of 6 groups', { caseSet, pilotGroups: inFives(30) }],
  ])('says "%s"', (text, input) => {
    expect(plan({ maxCases: 5 }, input).warnings).toContainEqual(expect.stringContaining(text));
  });

  it('does not warn of a few copies', () => {
    const { warnings } = plan({ maxCases: 5 }, { caseSet: { size: 400, groups: 398 } });

    expect(warnings).not.toContainEqual(expect.stringContaining('single rows'));
  });
});

describe('caps', () => {
  const metrics = [{ ...SCORE, clip: true }];

  it('waits for the cases that the rule watches before it promotes', () => {
    const [capped, plain] = [plan({}, { metrics }), plan({})];

    expect(capped.scenarios.similar.detectable!.evaluations).toBeGreaterThan(0.9 * 600);
    expect(plain.scenarios.similar.detectable!.evaluations).toBeLessThan(0.8 * 600);
    expect(describeForecast(capped)).toContain('a promotion waits for 300 cases');
  });

  it('needs a larger gain where stalls make the uncapped mean noisy', () => {
    const stalling = structuredClone(NOISY);
    stalling.at(-1)!.sides.champion!.uncapped = { score: -20 };

    const [noisy, calm] = [stalling, NOISY].map((pilot) => plan({}, { metrics, pilot }));

    expect(noisy.scenarios.similar.detectable!.gain).toBeGreaterThan(
      1.5 * calm.scenarios.similar.detectable!.gain,
    );
    expect(noisy.warnings).toContainEqual(expect.stringContaining("moved 1 of the pilot's 60 scores"));
  });
});

describe('guardrails', () => {
  it('says that a tight guardrail blocks every gain, and which maxDrop would not', () => {
    const guardrail = { metric: 'score', maxDrop: 0.02, slice: 'even' };
    const result = plan({ maxCases: 40, guardrails: [guardrail] });

    const { shown, smallestMaxDrop } = result.guardrails[0]!.scenarios.similar;
    expect(shown).toBeLessThan(0.2);
    expect(result.scenarios.similar.detectable).toBeNull();
    expect(describeForecast(result)).toMatch(
      /without the guardrails[^]*"even" is too tight.*Raise its maxDrop/,
    );
    const loosened = plan({ maxCases: 40, guardrails: [{ ...guardrail, maxDrop: smallestMaxDrop! }] });
    expectWithin(loosened.guardrails[0]!.scenarios.similar.shown, 0.85, 0.051);
  });

  it('warns of guardrails that pass alone but not together', () => {
    const guardrails = ['a', 'b', 'c'].map((slice) => ({
      metric: 'score',
      maxDrop: 0.5,
      slice,
      rule: 'fixed' as const,
    }));
    const slices = { a: 0.1, b: 0.1, c: 0.1 };

    const { warnings } = plan(
      { rule: 'fixed', maxCases: 20, guardrails },
      { slices, pilot: pilotOf([30, 0.5, 0.5]) },
    );

    expect(warnings).toContainEqual(expect.stringContaining('can be passed alone'));
  });
});

describe('warnings', () => {
  const failed = pilotOf([1, 0, 0], [3, 1, 1]);
  failed[0]!.sides.champion!.status = 'failed';
  const perfect = { pilot: pilotOf([30, 1, 1]) };
  const rare = { guardrails: [{ metric: 'score', maxDrop: 0.1, slice: 'rare', rule: 'fixed' as const }] };

  it.each<[string, Partial<Policy>, Partial<PlanInput>]>([
    ['Too few cases', {}, {}],
    ['there is no headroom', {}, perfect],
    ['up to 10% of cases could score otherwise', {}, perfect],
    ['Lower margin', { margin: 0.5 }, {}],
    ["Narrow the metric's min and max", {}, { pilot: GRADED, metrics: [{ ...SCORE, min: -100 }] }],
    ['one trial is expected to take', {}, { evaluationsLeft: 5 }],
    ['enough for about 1 trial', {}, { evaluationsLeft: 12 }],
    ['has no trials left', {}, { trialsLeft: 0 }],
    ['retires after 2 more trials', {}, { trialsLeft: 2 }],
    ['The fixed rule gives no guarantee', { rule: 'fixed' }, {}],
    ['only compares means', rare, {}],
    ['the pilot met 0 cases of the slice', rare, {}],
    ['no noise is assumed', rare, perfect],
    ['failed 1 of 8 evaluations', {}, { pilot: failed }],
    ['A pilot of 4 cases', {}, { pilot: failed }],
  ])('says "%s"', (text, policy, input) => {
    expect(plan({ maxCases: 5, ...policy }, input).warnings).toContainEqual(expect.stringContaining(text));
  });
});
