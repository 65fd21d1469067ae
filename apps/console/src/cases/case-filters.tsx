import { type ChipOption, Chips, Choice, useChoices } from '@heldout/console-kit';
import type { CaseOutcomes, CaseResultWord } from '@heldout/contracts';
import { CASE_RESULTS } from '@heldout/summaries';

export function useCaseFilter(): { result: CaseResultWord | undefined; slice: string | undefined } {
  const [chosen] = useChoices();
  return {
    result: CASE_RESULTS.find((word) => word === chosen.get('result')),
    slice: chosen.get('slice') || undefined,
  };
}

export function CaseFilters({ counts, slices }: { counts: CaseOutcomes; slices: string[] }) {
  const [, choose] = useChoices();
  const { result, slice } = useCaseFilter();
  return (
    <div className="row">
      <Chips
        options={[
          [null, 'all', counts.won + counts.lost + counts.tied],
          ...CASE_RESULTS.map((word): ChipOption => [word, word, counts[word]]),
        ]}
        value={result ?? null}
        onChange={(next) => choose({ result: next, case: null })}
      />
      {(slices.length > 0 || slice !== undefined) && (
        <Choice
          label="Slice"
          value={slice ?? ''}
          options={[...new Set(['', ...slices, slice ?? ''])]}
          nameOf={(name) => name || 'every slice'}
          onChange={(next) => choose({ slice: next || null, case: null })}
        />
      )}
    </div>
  );
}
