import { evolve, geminiProposer, SEARCH_DEFAULTS, searchProposer } from '@heldout/agents';
import { serversModels } from '@heldout/cli-kit/models';
import { GateError } from '@heldout/contracts';
import type { EvolveOnce } from '@heldout/gate';
import { Gemini, NoAnswer } from '@heldout/gemini';
import { type Log } from '@heldout/platform';
import { freshProgress } from './run-state';

/** What answers POST /evolve. It holds nothing of the gate's but the caller's own client. */
export function evolveOnce(arena: string, log: Log): EvolveOnce {
  const live = serversModels('HELDOUT_MODELS', log);
  const gemini = live && new Gemini({ ...live, onCall: (call) => log.info(call, 'model called') });
  const useSearch = { field: 'proposer', hint: '{"proposer": "search"} needs no model.' };

  return async (client, { proposer: kind = gemini ? 'gemini' : 'search' }) => {
    if (kind === 'gemini' && !gemini)
      throw new GateError(
        'WRONG_STATE',
        'This server has no GEMINI_API_KEY, or HELDOUT_MODEL_URL and HELDOUT_MODELS.',
        useSearch,
      );
    const progress = freshProgress();
    const proposer =
      kind === 'gemini' && gemini
        ? geminiProposer(client, gemini)
        : searchProposer(client, { ...SEARCH_DEFAULTS, seed: progress.runId });
    const { value: ended } = await evolve({ client, arena, proposer, generations: 1, progress })
      .next()
      .catch((error: unknown) => {
        throw error instanceof NoAnswer
          ? new GateError('UNAVAILABLE', error.message, { ...useSearch, retryAfterSeconds: 30 })
          : error;
      });
    if (ended?.proposal) return { ...ended.proposal, receipt: ended.receipt };
    throw new GateError(
      'WRONG_STATE',
      `The proposer found no valid challenger. ${ended?.problem ?? ''}`.trim(),
      { hint: 'Try again.' },
    );
  };
}
