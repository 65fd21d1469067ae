import { ARMS, HIDDEN_ARMS } from './arms';
import { simulateArm } from './run';

const better = ARMS.find(({ gain }) => gain > 0);

it.each([...ARMS, ...HIDDEN_ARMS].filter((arm) => arm !== better))(
  'promotes no more than alpha allows: $name',
  async (arm) => {
    expect((await simulateArm(arm, 60)).promoted).toBeLessThanOrEqual(1 / 60);
  },
);

it.each([
  [0.1, 0.55],
  [0.15, 0.9],
])('promotes a gain of %d under faults on both sides in over %d of trials', async (gain, share) => {
  expect((await simulateArm({ ...better, gain }, 60)).promoted).toBeGreaterThan(share);
});
