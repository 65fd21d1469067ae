import { codeFiles } from '@heldout/code-strategy';
import type { Strategy } from '@heldout/contracts';
import { z } from 'zod';
import { WORLD_GUIDE } from './code/guide';
import { MEMORY_FILE, MemoryFile } from './memory-file';
import { StudentKnobs } from './student';

const AGENTS = ['student', 'random', 'episodic', 'q-learning', 'bayes', 'code'] as const;

const ORACLE = 'the oracle is a diagnostic that reads the wiring, so it can never be proposed';

const Params = z.strictObject({
  agent: z
    .enum(AGENTS, { error: ({ input }) => (input === 'oracle' ? ORACLE : undefined) })
    .default('student')
    // A form or a search is offered only the agents that need no file.
    .meta({
      enum: AGENTS.filter((name) => name !== 'code'),
      description:
        "Who plays. The other knobs are the student's. Sending strategy.js or strategy.ts makes it `code`.",
    }),
  ...StudentKnobs.shape,
  program: z
    .string()
    .optional()
    .meta({ readOnly: true, description: 'The arena sets this, to the file that `code` runs.' }),
});

const Whole = z.strictObject({
  params: Params.prefault({}),
  files: codeFiles('live', WORLD_GUIDE, { [MEMORY_FILE]: MemoryFile }).prefault({}),
});
type Whole = z.infer<typeof Whole>;

/**
 * Keeps what the chosen agent uses, so that equal strategies have equal ids.
 *
 * A change arrives laid over its parent, so code beside another `agent` may mean new code or a new agent. `program`
 * tells them apart: only a parent that was code leaves it behind.
 */
function essentials({ params: { agent, program, ...knobs }, files }: Whole): Strategy {
  const codeFile = Object.keys(files).find((name) => name !== MEMORY_FILE);
  if (codeFile !== undefined && (agent === 'code' || program === undefined))
    return { params: { agent: 'code', program: codeFile }, files };
  if (agent !== 'student') return { params: { agent }, files: {} };
  return { params: { agent, ...knobs }, files: codeFile === undefined ? files : {} };
}

export const MechanismStrategy: z.ZodType<Strategy> = Whole.refine(
  ({ params, files }) => params.agent !== 'code' || Object.keys(files).some((name) => name !== MEMORY_FILE),
  {
    path: ['params', 'agent'],
    error: '`code` needs the file strategy.js or strategy.ts',
    params: { hint: 'Send one, or choose another agent.' },
  },
).overwrite((whole) => essentials(whole) as Whole);
