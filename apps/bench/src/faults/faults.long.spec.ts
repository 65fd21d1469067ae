import { ARMS, HIDDEN_ARMS } from './arms';
import { simulateArm } from './run';

const better = ARMS.find(({ gain }) => gain > 0);

it.each([...ARMS, ...HIDDEN_ARMS].filter((arm) => arm !== better))(
  'promotes no more than alpha allows: $name',
  async (arm) => {
    expect((await simulateArm(arm, 60)).promoted).toBeLessThanOrEqual(1 / 60);
  },
);

it('loses a gain of 0.10 at most 5 points of power to faults on both sides', async () => {
  const { promoted, withoutFaults } = await simulateArm(better, 400);

  expect(withoutFaults - promoted).toBeLessThanOrEqual(0.05);
});
