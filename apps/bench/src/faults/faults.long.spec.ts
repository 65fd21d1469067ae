import { ARMS, SIMULATED_ARMS } from './arms';
import { simulateArm } from './run';

const ALL = [...ARMS, ...SIMULATED_ARMS];

it.each(ALL.filter(({ gain }) => gain === 0))('promotes no more than alpha allows: $name', async (arm) => {
  expect((await simulateArm(arm, 60)).promoted).toBeLessThanOrEqual(1 / 60);
});

it.each([
  ['a stateless grader', ({ stateless }) => stateless, 400],
  ['any grader on 750 cases', ({ cases }) => cases === 750, 100],
])(
  'loses a gain of 0.10 at most 5 points of power, but for chance, to faults on both sides, with %s',
  async (_, isMeant, trials) => {
    const better = ALL.find((arm) => arm.gain > 0 && isMeant(arm));

    const { promoted, withoutFaults } = await simulateArm(better, trials);

    // So few trials measure the loss only to within this. The benchmark holds it to the target itself.
    const twoStandardErrors = 2 * Math.sqrt((0.05 * 0.95) / trials);
    expect(withoutFaults - promoted).toBeLessThanOrEqual(0.05 + twoStandardErrors);
  },
);
