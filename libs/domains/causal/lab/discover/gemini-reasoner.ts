import { Direction } from '@heldout/causal/schemas';
import { LIMITS } from '@heldout/contracts';
import type { Gemini } from '@heldout/gemini';
import { z } from 'zod';
import type { Move, Notes, Reasoner } from './explore';

const INSTRUCTIONS = `You are finding out which variables affect which in an unknown system. The input is your notebook.
Make one move:
- "observe": watch the system left alone. It is free, but what moves together may share an unseen cause.
- "intervene", if mayIntervene: hold one variable at -1 in one arm and at +1 in the other. First predict where other
  variables will go as it rises. Only those are measured, and each costs two arms of rows.
- "handIn": end with your model. List each effect that you believe in, direct or not, as the change in the effect for
  each unit of the cause.
The model is scored on the directions of interventions that you have not seen, less 0.02 for each 1,000 rows of
experiments. Hand it in before movesLeft reaches 0.`;

export function geminiReasoner(gemini: Gemini): Reasoner {
  return async (notes): Promise<Move> => {
    const question = {
      instructions: INSTRUCTIONS,
      input: notes,
      schema: replySchema(notes),
    };
    const { reasoning, move } = (await gemini.ask(question)).value;
    if (move.action === 'observe') return { observe: { rows: move.rows } };
    if (move.action === 'handIn') return { handIn: { effects: move.effects } };
    const prediction = Object.fromEntries(
      move.predictions.map(({ effect, direction }) => [effect, direction]),
    );
    return {
      intervene: {
        variable: move.variable,
        rows: move.rows,
        prediction,
        reasoning: reasoning.slice(0, 2000).toWellFormed(),
      },
    };
  };
}

function replySchema({ variables, mayIntervene, budget }: Notes) {
  const variable = z.enum(variables);
  const rows = z.int().min(2).max(LIMITS.rowsAStep);
  const effects = z.array(z.object({ cause: variable, effect: variable, size: z.number() }));
  const predictions = z.array(z.object({ effect: variable, direction: Direction })).min(1);
  const moves = [
    z.object({ action: z.literal('handIn'), effects }),
    z.object({ action: z.literal('observe'), rows }),
    z.object({ action: z.literal('intervene'), variable, rows, predictions }),
  ] as const;
  const allowed = budget.movesLeft === 1 ? 1 : mayIntervene ? 3 : 2;
  return z.object({ reasoning: z.string(), move: z.union(moves.slice(0, allowed)) });
}
