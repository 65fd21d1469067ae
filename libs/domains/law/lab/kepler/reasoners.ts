import { type Gemini, NoAnswer } from '@heldout/gemini';
import { FormulaError, LANGUAGE, parseFormula } from '@heldout/law';
import { z } from 'zod';
import { builtInFormula } from './built-in';
import type { Told } from './puzzle';

/** Gives a formula for y. */
export type Reasoner = (told: Told) => Promise<string>;

/** The same in every arm, with no word of planets and no menu of formulas. */
const INSTRUCTIONS = `The input has rows of [x, y]. Give a formula for y that uses x by its name, and that will predict other rows.
A quantity with a "turn" repeats: values that differ by it are the same.
${LANGUAGE}
Give a start to any constant that a fit could not find from 1, such as a rate. Use no more free constants than there are rows.`;

/** One reply that cannot be read must not waste all those before it. */
const TRIES = 4;

const Reply = z.object({ reasoning: z.string(), formula: z.string() });

export const builtIn: Reasoner = (told) => Promise.resolve(builtInFormula(told));

/** A formula that does not parse is sent back once, since a slip of syntax says nothing of recall. */
export const modelReasoner =
  (gemini: Gemini): Reasoner =>
  async (told) => {
    const ask = async (input: object, tries = TRIES): Promise<string> => {
      try {
        return (await gemini.ask({ instructions: INSTRUCTIONS, input, schema: Reply })).value.formula;
      } catch (error) {
        if (error instanceof NoAnswer && tries > 1) return ask(input, tries - 1);
        throw error;
      }
    };
    const formula = await ask(told);
    try {
      return parseFormula(formula, [told.x.name]).text;
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      return ask({ ...told, yourLastFormula: formula, itsFault: error.message });
    }
  };
