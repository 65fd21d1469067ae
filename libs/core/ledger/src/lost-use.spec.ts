import { DEFAULT_POLICY } from '@heldout/contracts';
import { afterPromotion, afterTrial, joinWear, nextShare, UNWORN } from '@heldout/decision';
import { includesUse, withEstimatedUse, withLaterUse } from './lost-use';

const setNamed = (name) => ({ hash: name.repeat(64), name, size: 100 });
const worn = (verdicts, from = UNWORN) =>
  [...verdicts].reduce(
    (wear, verdict) =>
      verdict === 'y' ? afterPromotion(afterTrial(wear), nextShare(wear)) : afterTrial(wear),
    from,
  );
const useOf = (families, reserves = '') => ({
  trials: Object.values(families).join('').length,
  alphaSpent: 0,
  families: Object.entries(families).map(([names, verdicts]) => ({
    sets: [...names].map(setNamed),
    wear: worn(verdicts),
  })),
  reserves: [...reserves].map(setNamed),
});

it.each(['', 'nnn', 'nynnnnnnn'])(
  'leaves no more of a budget after "%s" than any order of the lost trials would',
  (before) => {
    for (let order = 0; order < 2 ** 9; order++) {
      const lost = order.toString(2).padStart(9, '0').replaceAll('0', 'n').replaceAll('1', 'y');
      const estimate = { trials: 9, promotions: lost.split('y').length - 1 };

      const { wear } = withEstimatedUse(useOf({ a: before }), DEFAULT_POLICY, estimate).families[0];

      const truly = worn(before + lost);
      expect([wear.trials, wear.promotions]).toEqual([truly.trials, truly.promotions]);
      expect(nextShare(wear) / nextShare(truly)).toBeLessThan(1 + 1e-9);
    }
  },
);

it('joins the lost wear of sets that have become one family since the restore', () => {
  const { families } = withLaterUse(useOf({ abc: 'n' }), useOf({ a: 'nny', b: 'nn' }));

  expect(families).toEqual([{ sets: [...'abc'].map(setNamed), wear: joinWear(worn('nny'), worn('nn')) }]);
});

it.each([
  ['a trial', useOf({ a: 'y' }, 'r')],
  ['a promotion', useOf({ a: 'nnn' }, 'r')],
  ['a set', useOf({ b: 'nyn' }, 'r')],
  ['a reserve', useOf({ a: 'nyn' })],
])('sees that an account has forgotten %s', (_, later) => {
  const earlier = useOf({ a: 'ny' }, 'r');

  expect([includesUse(later, earlier), includesUse(useOf({ a: 'nyn' }, 'r'), earlier)]).toEqual([
    false,
    true,
  ]);
});
