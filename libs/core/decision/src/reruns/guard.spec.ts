import { callsOf } from '../testing/latency';
import { METRICS, planOf } from '../testing/trials';
import { groupCase, judge as judgeAlone, refereeFor } from '..';
import { evenly } from './readings';

const SCORE = METRICS.slice(0, 1);
const scored = (score) => ({ status: 'ok', metrics: { score: Number(score) } });
const rerun = (result, status = 'crashed', turn = 0) => ({
  ...result,
  reruns: { [status]: 1 },
  turns: { [status]: [turn] },
  withoutReruns: { status, metrics: { score: 0 } },
});
/** Right on `tenths` of the cases, and run again wherever `faultAt` names a fault. */
const side =
  (tenths, faultAt = () => false, turnOf = (index) => index) =>
  (index) => {
    const [result, fault] = [scored((index * 3) % 10 < tenths), faultAt(index)];
    return fault ? rerun(result, fault, turnOf(index)) : result;
  };
const everyNinth =
  (offset, kind = 'crashed') =>
  (index) =>
    index % 9 === offset && kind;
const at =
  (cases, kind = 'crashed') =>
  (index) =>
    cases.includes(index) && kind;
/** As good as `side(tenths)`, but it crashes when it is wrong, and is right the second time. */
const hiding = (tenths, kind) => (index) =>
  side(tenths)(index).metrics.score ? scored(1) : rerun(scored(1), kind, index);
/** Each of `recounts` names the cases that failed in it. */
const recounted = (sideAt, recounts) => (index) => {
  const result = sideAt(index);
  const recountOf = (faultAt) =>
    faultAt(index)
      ? { faults: { crashed: 1 }, metrics: { score: 0 } }
      : { faults: {}, metrics: result.metrics };
  return { ...result, ...(recounts.length > 0 && { recounts: recounts.map(recountOf) }) };
};
/** With four recounts, in which it fails just as it first did. */
const asBefore = (sideAt) => (index) => {
  const result = sideAt(index);
  const recount = { faults: result.reruns ?? {}, metrics: (result.withoutReruns ?? result).metrics };
  return { ...result, recounts: Array(4).fill(recount) };
};

const planWith = (patch) => planOf({ margin: 0, maxCases: 400, giveUp: true, ...patch }, { metrics: SCORE });
const judge = (plan, evidence, context = {}) => refereeFor(plan.rule).judge(plan, evidence, context);
const duel = (champion, challenger, patch) => judge(planWith(patch), callsOf({ champion, challenger }, 400));
const MISSING = { verdict: 'inconclusive', reason: 'missing-answers', faults: { rerunsCount: false } };

describe('a challenger that hides its wrong answers', () => {
  it.each(['crashed', 'timeout', 'outage', 'invalid-score', 'lost'])(
    'gains nothing by a call that ends as %s',
    (kind) => {
      expect(duel(side(5), hiding(5, kind), { rule: 'fixed' })).toMatchObject({
        ...MISSING,
        gain: { mean: 0 },
        means: { challenger: { score: 0.5 } },
        faults: { sides: { champion: { reruns: {} }, challenger: { reruns: { [kind]: 200 } } } },
      });
    },
  );

  it.each([0, 1, 5, 9])(
    'is not promoted when it is right on %d tenths, however its crashes bunch',
    (tenths) => {
      expect(duel(side(tenths), hiding(tenths))).toMatchObject(MISSING);
    },
  );

  it.each([
    ['of another kind', everyNinth(0, 'outage'), 'crashed'],
    ['far more frequent', (index) => index % 3 === 0 && 'crashed', 'crashed'],
    ['lost with a worker, which it may have brought down', everyNinth(0, 'lost'), 'lost'],
  ])("is not excused by faults of the champion's that are %s", (_, faultAt, kind) => {
    expect(duel(side(9, faultAt), hiding(9, kind))).toMatchObject(MISSING);
  });

  it('is not excused by faults that strike both sides alike', () => {
    const struck = (index) => (index % 9 === 4 ? rerun(scored(1), 'crashed', index) : hiding(9)(index));

    expect(duel(asBefore(side(9, everyNinth(0))), asBefore(struck))).toMatchObject(MISSING);
  });

  it('is not excused by like faults when it hides too few answers for the counts to tell', () => {
    const right = (index) => scored(index % 28 !== 0);
    const champion = (index) => (index % 9 === 1 ? rerun(right(index), 'crashed', index) : right(index));
    const challenger = (index) =>
      index % 9 === 4 || index % 28 === 0 ? rerun(scored(1), 'crashed', index) : scored(1);

    expect(judgeAlone(planWith(), callsOf({ champion, challenger }, 400)).verdict).toBe('promoted');
    expect(duel(asBefore(champion), asBefore(challenger))).toMatchObject(MISSING);
  });

  it("is held to the trial's own alpha, and not the policy's, when its crashes hide among like faults", () => {
    const right = (index) => scored(index % 14 !== 0);
    const champion = (index) => (index % 9 === 1 ? rerun(right(index), 'crashed', index) : right(index));
    const challenger = (index) =>
      index % 9 === 4 || index % 50 === 0 ? rerun(scored(1), 'crashed', index) : scored(1);
    const evidence = callsOf({ champion: asBefore(champion), challenger: asBefore(challenger) }, 400);

    expect(judge({ ...planWith(), alpha: 0.05 }, evidence).verdict).toBe('promoted');
    expect(judge({ ...planWith(), alpha: 0.0045 }, evidence)).toMatchObject(MISSING);
  });

  it('is not excused by a champion that fails as often in all, but partly in a way of its own', () => {
    const faultAt = (index) => (index % 12 === 0 && 'crashed') || (index % 30 === 1 && 'outage');

    expect(duel(asBefore(side(9, faultAt)), asBefore(hiding(9)))).toMatchObject(MISSING);
  });

  it('is not excused by crashes on neighbouring cases whose calls began far apart', () => {
    const hidden = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    const champion = (index) => scored(!hidden.includes(index));

    expect(duel(champion, side(10, at(hidden))).verdict).toBe('promoted');
    expect(
      duel(
        champion,
        side(10, at(hidden), (index) => 20 * index),
      ),
    ).toMatchObject(MISSING);
  });

  it('is not excused by crashes on all the rows of a few groups', () => {
    const hidden = [5, 50, 95];
    const groups = Array.from({ length: 100 }, (_, index) => {
      const isHidden = hidden.includes(index);
      const challenger = side(
        10,
        () => isHidden && 'crashed',
        (row) => 10 * index + row,
      );
      return groupCase(index, callsOf({ champion: scored(!isHidden), challenger }, 10), SCORE);
    });

    expect(judge(planWith({ rule: 'fixed', maxCases: 100 }), groups)).toMatchObject(MISSING);
  });

  it('cannot hide what breaks a guardrail among like faults', () => {
    const metrics = [...SCORE, { name: 'safe', direction: 'max', min: 0, max: 1 }];
    const guardrails = [{ metric: 'safe', maxDrop: 0.03 }];
    const sideOf = (tenths, isRunAgain) => (index) => {
      const result = { status: 'ok', metrics: { ...side(tenths)(index).metrics, safe: 1 } };
      const withoutReruns = { status: 'crashed', metrics: { score: 0, safe: 0 } };
      return isRunAgain(index) ? { ...rerun(result, 'crashed', index), withoutReruns } : result;
    };
    const champion = sideOf(5, everyNinth(0));
    const challenger = sideOf(8, (index) => index % 9 === 4 || index % 25 === 0);
    const plan = planOf({ margin: 0, maxCases: 400, guardrails }, { metrics });

    expect(judgeAlone(plan, callsOf({ champion, challenger }, 400)).verdict).toBe('promoted');
    expect(judge(plan, callsOf({ champion, challenger }, 400))).toMatchObject(MISSING);
  });

  it('is still promoted if it wins with every rerun scored worst', () => {
    expect(duel(side(3), hiding(8))).toMatchObject({ verdict: 'promoted', faults: { rerunsCount: false } });
  });

  it('wins no place on a frontier, and supports no claim', () => {
    const frontier = {
      ...planWith({ rule: 'frontier' }),
      sides: { challenger: '', parent: '' },
      rivals: ['parent'],
    };
    const claim = {
      ...planWith(),
      rule: { name: 'claim', version: 2 },
      sides: { control: '', treatment: '' },
      question: { metric: 'score', direction: 'up', smallestEffect: 0.1 },
    };

    expect(judge(frontier, callsOf({ challenger: hiding(5), parent: side(5) }, 400))).toMatchObject(MISSING);
    expect(judge(claim, callsOf({ control: side(5), treatment: hiding(5) }, 400))).toMatchObject({
      ...MISSING,
      verdict: 'underpowered',
    });
  });

  it('gains nothing within a group', () => {
    const rows = callsOf({ champion: side(5), challenger: hiding(5) }, 10);
    const groups = Array.from({ length: 400 }, (_, index) => groupCase(index, rows, SCORE));

    expect(judge(planWith(), groups)).toMatchObject({ ...MISSING, gain: { mean: 0 } });
  });

  it('is out of budget, and no winner, if the calls run out while its reruns are in doubt', () => {
    const evidence = callsOf({ champion: side(5), challenger: hiding(5) }, 30);

    expect(judge(planWith({ maxEvaluations: 90 }), evidence, { outOfBudget: true })).toMatchObject({
      verdict: 'inconclusive',
      reason: 'out-of-budget',
    });
  });
});

it('does not blame the faults for a "no" that stands with every rerun counted', () => {
  const hidden = (index) => index % 10 === 1 && 'crashed';

  expect(duel(side(5), side(5, hidden), { giveUp: false })).toMatchObject({
    verdict: 'inconclusive',
    reason: 'out-of-cases',
    gain: { mean: expect.closeTo(-0.1, 9) },
    faults: { rerunsCount: false, gainWithReruns: 0 },
  });
});

describe('a better challenger', () => {
  it.each([
    ['faults strike both sides alike', everyNinth(0), everyNinth(4)],
    ['only the champion has faults', (index) => index % 3 === 0 && 'crashed', undefined],
    ['two outages take its calls in flight', undefined, at([2, 3, 5, 6, 20, 21, 22, 23])],
    ['a worker dies with its calls in flight', undefined, at([2, 3, 5, 6], 'lost')],
    ["an outage takes one of its calls, among the champion's", at([3, 4, 5, 6, 7, 8, 9, 10]), at([2])],
    [
      'it has one rare fault beside the common ones',
      everyNinth(0),
      (index) => at([7], 'timeout')(index) || everyNinth(4)(index),
    ],
  ])('is promoted on its real scores when %s', (_, champions, challengers) => {
    const { verdict, faults, gain } = duel(side(8, champions), side(9, challengers));

    expect([verdict, faults.rerunsCount]).toEqual(['promoted', true]);
    expect(gain.mean).toBeCloseTo(0.1, 1);
  });

  it('is promoted on its real scores when an outage takes a call from each of several long shards', () => {
    const inFlight = [3, 43, 83, 123];
    const challenger = side(9, at(inFlight), (index) => 12 + inFlight.indexOf(index));

    expect(duel(side(8), challenger, { rule: 'fixed' })).toMatchObject({
      verdict: 'promoted',
      gain: { mean: expect.closeTo(0.1, 9) },
    });
  });

  it('has the means of all the cases that ran, though its win was shown before the last', () => {
    const startsWell = (index) => side(index < 100 ? 10 : 7, everyNinth(4))(index);
    const evidence = callsOf({ champion: side(7, everyNinth(0)), challenger: startsWell }, 400);

    const { cases, means, gain } = judge(planWith(), evidence);

    const right = evidence.slice(0, cases).filter(({ sides }) => sides.challenger.metrics.score === 1);
    expect(cases).toBeGreaterThan(judgeAlone(planWith(), evidence).cases);
    expect(means.challenger.score).toBeCloseTo(right.length / cases, 12);
    expect(gain.mean).toBeCloseTo(means.challenger.score - means.champion.score, 12);
  });

  it("must win the even reading at a tenth of the trial's alpha, since the last test has the rest", () => {
    const plan = { ...planWith({ maxCases: 4000 }), alpha: 0.005 };
    const evidence = callsOf({ champion: side(8, everyNinth(0)), challenger: side(9, everyNinth(4)) }, 4000);
    const evenlyAt = (alpha) => judgeAlone({ ...plan, alpha }, evidence.map(evenly)).cases;

    expect(judge(plan, evidence)).toMatchObject({ verdict: 'promoted', cases: evenlyAt(0.0005) });
    expect(evenlyAt(0.0005)).toBeGreaterThan(evenlyAt(0.005));
  });

  it('keeps a rerun where a strategy always scores the same', () => {
    const plan = { ...planWith({ rule: 'frontier' }), deterministic: true, sides: { challenger: '' } };

    expect(judge(plan, callsOf({ challenger: rerun(scored(1)) }, 1))).toMatchObject({
      verdict: 'frontier',
      means: { challenger: { score: 1 } },
    });
  });
});

describe('a win that the count of faults leaves in doubt', () => {
  const plan = { ...planWith({ maxCases: 300 }), alpha: 0.0045 };
  const ALIKE = [2, 3, 5, 6].map((offset) => everyNinth(offset));
  /** By chance, the challenger had 17 more faults than the champion. */
  const after = (champions, challengers, terms = { stateless: true }) => {
    const unlucky = (index) => everyNinth(4)(index) || (index % 18 === 7 && 'crashed');
    const sides = {
      champion: recounted(side(8, everyNinth(0)), champions),
      challenger: recounted(side(9, unlucky), challengers),
    };
    return judge({ ...plan, ...terms }, callsOf(sides, 300));
  };

  it('asks for a recount, and is a "no" without one', () => {
    expect(after([], [])).toMatchObject({
      ...MISSING,
      reason: 'out-of-budget',
      faults: { isRecountUnpaid: true, gainWithReruns: expect.closeTo(0.1, 9) },
      wantsRecount: true,
    });
  });

  it('asks for none where the grader may keep its answers', () => {
    const judgement = after([], [], {});

    expect(judgement).toMatchObject(MISSING);
    expect(judgement.wantsRecount).toBeUndefined();
  });

  it('is promoted on its first scores once recounts show that both sides fail alike', () => {
    const { verdict, faults, gain } = after(ALIKE, ALIKE.toReversed());

    expect([verdict, faults.rerunsCount, faults.recounts]).toEqual(['promoted', true, 4]);
    expect(gain.mean).toBeCloseTo(0.1, 9);
  });

  it('is not promoted on recounts that its plan did not allow', () => {
    expect(after(ALIKE, ALIKE.toReversed(), {})).toMatchObject(MISSING);
  });

  describe('where the champion had few faults by chance', () => {
    const everyNth = (nth, offset) => (index) => index % nth === offset && 'crashed';
    const afterRecountsOf = (challengers) => {
      const sides = {
        champion: recounted(side(8, everyNth(18, 0)), ALIKE),
        challenger: recounted(side(9, everyNinth(4)), challengers),
      };
      return judge({ ...plan, stateless: true }, callsOf(sides, 300));
    };

    it('is promoted once recounts show how often the champion fails', () => {
      expect(afterRecountsOf([]).wantsRecount).toBe(true);
      expect(afterRecountsOf(ALIKE.toReversed()).verdict).toBe('promoted');
    });

    it('is not promoted if faults have only grown more frequent for both sides', () => {
      expect(afterRecountsOf([0, 1, 2, 3].map((offset) => everyNth(6, offset)))).toMatchObject(MISSING);
    });
  });

  it.each([
    [
      'the challenger goes on failing more',
      ALIKE,
      ALIKE.map((faultAt) => (index) => faultAt(index) || index % 18 === 7),
    ],
    ['nothing fails, as with a grader that answers from a cache', [() => false], [() => false]],
    ['the champion fails far more than before', [(index) => index % 3 === 0], [everyNinth(2)]],
  ])('stays a "no", with no further recount, if %s', (_, champions, challengers) => {
    const judgement = after(champions, challengers);

    expect(judgement).toMatchObject(MISSING);
    expect(judgement.wantsRecount).toBeUndefined();
  });

  it.each([
    [{}, 1],
    [{ stateless: true }, 5],
    [{ stateless: true, deterministic: true }, 1],
  ])('foresees its passes by the plan alone: %j', (terms, passes) => {
    expect(refereeFor(plan.rule).mostPasses({ ...plan, ...terms })).toBe(passes);
  });
});

it('stops at the same case from a count that is stored after each, and reads no further', () => {
  const plan = planWith();
  const referee = refereeFor(plan.rule);
  const evidence = callsOf({ champion: side(8, everyNinth(0)), challenger: side(9, everyNinth(4)) }, 400);
  let count = referee.start(plan);
  for (const each of evidence) {
    referee.add(plan, count, each);
    count = JSON.parse(JSON.stringify(count));
  }

  expect(judge(plan, evidence).cases).toBe(count.cases);
  expect(judge(plan, evidence.slice(0, count.cases))).toEqual(judge(plan, evidence));
});
