import { useSearchParams } from 'wouter';
import { at } from './api/request';

type Choices = Record<string, string | number | boolean | null | undefined>;

/** With its question mark. Null and undefined are left out. */
export function queryOf(choices: Choices): string {
  const given = Object.entries(choices).flatMap(([name, value]) =>
    value == null ? [] : [[name, String(value)]],
  );
  return given.length === 0 ? '' : `?${new URLSearchParams(given).toString()}`;
}

/** Under /console, since /receipts and others belong to the API. */
export const to = {
  arena: (name: string) => at`/console/arenas/${name}`,
  propose: (arena: string) => at`/console/arenas/${arena}/propose`,
  buildOn: (arena: string, strategy: string) => at`/console/arenas/${arena}/propose?from=${strategy}`,
  lineage: (arena: string, seq?: number) =>
    at`/console/arenas/${arena}/lineage` + (seq === undefined ? '' : at`?node=${seq}`),
  verdicts: (arena: string, choices: Choices = {}) =>
    at`/console/arenas/${arena}/verdicts` + queryOf(choices),
  proposals: (arena: string, choices: Choices = {}) =>
    at`/console/arenas/${arena}/proposals` + queryOf(choices),
  calls: (arena: string, choices: Choices = {}) => at`/console/arenas/${arena}/calls` + queryOf(choices),
  sets: (arena: string) => at`/console/arenas/${arena}/sets`,
  claims: (arena: string) => at`/console/arenas/${arena}/claims`,
  claim: (id: string) => at`/console/claims/${id}`,
  proposal: (id: string) => at`/console/proposals/${id}`,
  receipt: (id: string) => at`/console/receipts/${id}`,
  sweep: (id: string) => at`/console/sweeps/${id}`,
};

/** A choice that lives in the address, so that the view can be shared. Null removes a name. */
export function useChoices(): [URLSearchParams, (changes: Record<string, string | null>) => void] {
  const [chosen, setChosen] = useSearchParams();
  const choose = (changes: Record<string, string | null>) => {
    const next = new URLSearchParams(chosen);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    setChosen(next);
  };
  return [chosen, choose];
}
