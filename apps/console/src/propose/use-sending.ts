import { at, request, send, to, useChoices } from '@heldout/console-kit';
import type { Arena, Proposal, Sweep } from '@heldout/contracts';
import { useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { type Draft, hypothesisOf, patchOf } from './draft';
import { fingerprintOf, mostTracedCases, practiceSides } from './practice';
import type { Reception } from './proposal-page';

/** What the address may hold of the last practice's cases. None of it fits the next. */
const NO_CASE_CHOSEN = { case: null, result: null, slice: null, base: null, side: null };

/** Sends a draft to practice, or to trial. */
export function useSending(
  arena: Arena,
  draft: Draft,
  change: (changes: Partial<Draft> | null) => void,
  cases: string,
) {
  const [, choose] = useChoices();
  const [, navigate] = useLocation();
  const base = at`/v1/arenas/${arena.name}`;

  async function practise() {
    const present = await request<Arena>(base);
    const traces = Number(cases) <= mostTracedCases(draft, present);
    const body = { strategies: practiceSides(draft, present), cases, traces };
    const { id } = await request<Sweep>(`${base}/sweeps`, { body });
    change({ practised: { sweep: id, fingerprint: fingerprintOf(draft) } });
    choose({ practice: id, ...NO_CASE_CHOSEN });
  }

  async function submit() {
    const words = {
      name: draft.name.trim() || null,
      way: draft.way || null,
      hypothesis: hypothesisOf(draft, arena),
    };
    const reply = await send(`${base}/proposals`, {
      body: { ...words, parent: draft.parent.id, ...patchOf(draft, arena) },
    });
    const { id, warnings = [] } = (await reply.json()) as Proposal;
    const state: Reception = { isRepeat: reply.status === 200, warnings };
    // Otherwise the next proposal would be registered with this one's name, hypothesis and parent.
    if (!state.isRepeat) change(null);
    navigate(to.proposal(id), { state });
  }

  return useMutation({
    mutationFn: (purpose: 'practise' | 'submit') => (purpose === 'practise' ? practise() : submit()),
  });
}
