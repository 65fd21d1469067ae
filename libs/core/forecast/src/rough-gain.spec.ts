import { DEFAULT_POLICY } from '@heldout/contracts';
import { currentRule, refereeFor } from '@heldout/decision';
import { RandomStream } from '@heldout/scoring';
import { gainShownMostOfTheTime } from './rough-gain';

const metrics = [{ name: 'correct', direction: 'max', min: 0, max: 1 }];
const scored = (correct) => ({ status: 'ok', metrics: { correct: Number(correct) } });

it.each([
  [300, 0.0045, 0.2],
  [100, 0.05, 0.3],
  [600, 0.0001, 0.1],
  [240, 0.000001, 0.03],
  [1000, 0.0045, 0.001],
])(
  'is up to a quarter above the gain that is promoted four times in five, on %i cases at alpha %d, where %d of them differ',
  (cases, alpha, differ) => {
    const rough = gainShownMostOfTheTime({ margin: 0, alpha, cases, range: 1, deviation: Math.sqrt(differ) });
    const policy = { ...DEFAULT_POLICY, margin: 0, maxCases: cases };
    const plan = { rule: currentRule('sequential'), policy, alpha, metrics, slices: {} };
    const random = new RandomStream('rough gain', String(cases));
    const isPromoted = (gain) => {
      const evidence = Array.from({ length: cases }, (_, index) => {
        const draw = random.uniform();
        const wins = draw < (Math.max(differ, gain) + gain) / 2;
        return {
          case: index,
          slice: null,
          sides: { challenger: scored(wins), champion: scored(!wins && draw < differ) },
        };
      });
      return refereeFor(plan.rule).judge(plan, evidence, {}).verdict === 'promoted';
    };

    const powerAt = (gain) =>
      Array.from({ length: 100 }, () => isPromoted(gain)).filter(Boolean).length / 100;

    expect(powerAt(rough)).toBeGreaterThan(0.75);
    expect(powerAt(0.75 * rough)).toBeLessThan(0.8);
  },
);
