import { namesIn, numeralIn } from '@heldout/claims';
import type { HeldoutClient } from '@heldout/client';
import type { NewClaim } from '@heldout/contracts';
import type { Gemini } from '@heldout/gemini';
import { z } from 'zod';
import { drafted, RejectedDraft } from './drafts';

const INSTRUCTIONS = `You turn a researcher's question into one falsifiable claim: that a treatment moves a metric,
against a control, by more than a smallest effect of interest. In "changes", give the knobs that make the treatment from the
champion, unless "given" has a treatment. "probability" is your forecast that the claim is true.`;

const Draft = z.object({
  statement: z.string(),
  refutation: z.string(),
  changes: z.array(z.object({ knob: z.string(), value: z.string() })),
  metric: z.string(),
  direction: z.enum(['up', 'down']),
  smallestEffect: z.number(),
  probability: z.number().min(0).max(1),
});

/** Completes a claim. Whatever `given` says stands. With no answer, `given` itself does if it has a treatment. */
export async function geminiTheorist(
  client: HeldoutClient,
  gemini: Gemini,
  asked: { arena: string; question: string; given: NewClaim },
  onFallback: (why: string) => void,
): Promise<NewClaim> {
  const { given, question } = asked;
  const { name, description, metrics, champion, strategySchema } = await client.arena(asked.arena);
  const { params, files, blobs, parent } = given.treatment;
  const hasTreatment = !!parent || Object.keys({ ...params, ...files, ...blobs }).length > 0;
  const stated = Object.fromEntries(
    Object.entries<unknown>(given).filter(([, value]) => value !== undefined),
  );
  const input = {
    question,
    description,
    metrics,
    strategySchema,
    champion: champion.params,
    given: { ...given, treatment: hasTreatment ? { params } : undefined },
  };

  return drafted(
    gemini,
    { instructions: INSTRUCTIONS, input, schema: Draft },
    async ({ changes, probability, ...words }, author) => {
      const claim: NewClaim = {
        ...words,
        ...stated,
        ...author,
        treatment: hasTreatment
          ? given.treatment
          : { params: Object.fromEntries(changes.map(({ knob, value }) => [knob, value])) },
        forecasts: [...(given.forecasts ?? []), { role: 'theorist', probability, model: author.model }],
      };
      const checked = await client.checkClaim(name, claim);
      if (checked.sides.treatment === checked.sides.control)
        throw new RejectedDraft('The treatment is the control.');
      const numeral = numeralIn(`${words.statement} ${words.refutation}`, namesIn(checked));
      if (numeral !== undefined) throw new RejectedDraft(`The prose holds the numeral "${numeral}".`);
      return claim;
    },
    (why, { tokens }) => {
      if (!hasTreatment) return Promise.reject(new Error(`The theorist gave no claim. ${why}`));
      onFallback(why);
      return Promise.resolve({ ...given, tokens });
    },
  );
}
