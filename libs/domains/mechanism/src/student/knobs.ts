import { z } from 'zod';
import { MOST_HYPOTHESES } from './memory';

const whole = (least: number, most: number, usual: number, description: string) =>
  z.int().min(least).max(most).default(usual).describe(description);

export const StudentKnobs = z.strictObject({
  language: z
    .enum(['basic', 'wide'])
    .default('basic')
    .describe(
      'basic: one or two atoms open a door, at once or a step later. wide: also sustained and ordered rules.',
    ),
  memory_size: whole(2, MOST_HYPOTHESES, 128, 'Hypotheses kept, half for each door.'),
  decay: z
    .number()
    .min(0)
    .max(1)
    .default(0.95)
    .describe('The share of its evidence that outlasts an episode.'),
  replay: whole(0, 80, 64, 'Past steps of the episode against which a new hypothesis is tested.'),
  planner_budget: whole(1, 10_000, 700, 'States that one search may expand.'),
  replans: whole(
    0,
    80,
    3,
    'Surprises in an episode after which it may plan again. Past them it only wanders.',
  ),
  candidates: whole(1, 16, 5, 'Pairs of hypotheses under which it seeks the goal before it probes.'),
  probes: whole(0, 40, 4, 'Experiments that it may make in an episode when it knows no way to the goal.'),
  checks: whole(
    0,
    40,
    2,
    'Experiments that it may make in an episode to tell a working rule from its rivals.',
  ),
  noise_handling: z
    .enum(['off', 'on', 'auto'])
    .default('off')
    .describe('off believes every reading. auto turns on while readings contradict what it knows exactly.'),
  confirm_readings: whole(
    1,
    12,
    3,
    'While handling noise: readings in a row that confirm a door event or a refutation.',
  ),
  certainty_weighting: z
    .boolean()
    .default(true)
    .describe('While handling noise: a lone reading counts for less, and a passage or collision for more.'),
  plate_guess: z
    .enum(['any', 'named'])
    .default('any')
    .describe('Whether a plate is taken to want any object or the one seen on it, while no evidence tells.'),
  verify_margin: z
    .number()
    .min(0)
    .max(8)
    .default(0.25)
    .describe('The lead over every rival that a rule needs to be called verified. It changes no action.'),
});
export type StudentKnobs = z.infer<typeof StudentKnobs>;

const version = (knobs: Partial<StudentKnobs>): StudentKnobs => StudentKnobs.parse(knobs);
const best = version({ noise_handling: 'auto', decay: 0.99, replans: 80, probes: 24 });

export const STUDENT_VERSIONS = {
  trusting: version({}),
  cautious: version({ noise_handling: 'on' }),
  best,
  wide: version({ ...best, language: 'wide', verify_margin: 0 }),
  harmless: best,
  trade: version({ noise_handling: 'on', confirm_readings: 11, probes: 2, replans: 80, decay: 0.5 }),
  small_memory: version({ ...best, memory_size: 4 }),
  no_decay: version({ ...best, decay: 1 }),
  no_replay: version({ ...best, replay: 0 }),
  small_planner: version({ ...best, planner_budget: 40 }),
  no_probing: version({ ...best, probes: 0 }),
  no_checks: version({ ...best, checks: 0 }),
  no_confirmation: version({ ...best, confirm_readings: 1 }),
  no_certainty: version({ ...best, certainty_weighting: false }),
} satisfies Record<string, StudentKnobs>;
