import { NO_GROUPS, SetSurvey, type Survey } from '@heldout/case-sets';
import { balancesClasses, type CaseRole, GateError, type JsonObject, LIMITS } from '@heldout/contracts';
import type { Domain } from '@heldout/scoring';

export interface SetRow {
  json: string;
  line: number;
  value?: JsonObject;
}

export const groupingOf = (domain: Domain, config: JsonObject): string =>
  domain.groupField?.(config) ?? NO_GROUPS;

/** Surveys a set's rows as an arena's config reads them. */
export class SetReading {
  private readonly survey: SetSurvey;
  private readonly slices = new Set<string>();

  constructor(
    private readonly domain: Domain,
    private readonly config: JsonObject,
  ) {
    this.survey = new SetSurvey(groupingOf(domain, config));
  }

  get size(): number {
    return this.survey.size;
  }

  has(json: string): boolean {
    return this.survey.has(json);
  }

  add({ json, line, value = JSON.parse(json) as JsonObject }: SetRow): void {
    const slice = this.domain.sliceOf({ index: this.size, seed: '', row: value }, this.config);
    if (slice !== null) this.noteSlice(slice);
    else if (balancesClasses(this.config)) throw this.classless(`The case on line ${line} has no class`);
    this.survey.add(json, line, slice);
  }

  finish(): Survey {
    if (balancesClasses(this.config) && this.slices.size === 1)
      throw this.classless('All the cases of a set have the same class');
    return this.survey.finish();
  }

  /** A test counts every case as news, so rows that may move together need the operator's word. */
  assertGroupsSettled(role: CaseRole, name: string, { repeats, ungroupedRows, size }: Survey): void {
    if (role === 'practiceCases') return;
    const groupField = this.domain.groupField?.(this.config);
    const [repeat] = repeats;
    if (groupField === undefined && repeat) {
      const { field, rows, values, lines } = repeat;
      throw new GateError(
        'INVALID_FIELD',
        `In "${name}", ${rows} rows have only ${values} different values of "${field}", as on lines ${lines.join(' and ')}. Rows that share one tend to gain or lose together, and counting each as a case would promote on luck.`,
        {
          field: 'config.groupField',
          hint: `Set "groupField: ${field}" in the arena's config to count them as one case, or "groupField: none" if they are independent.`,
        },
      );
    }
    if (groupField !== undefined && groupField !== NO_GROUPS && ungroupedRows === size)
      throw new GateError('INVALID_FIELD', `No row of "${name}" has the groupField "${groupField}".`, {
        field: 'config.groupField',
        hint: 'Name a field of the rows, with dots for one that is nested, or give "none".',
      });
  }

  private classless(problem: string): GateError {
    return new GateError(
      'INVALID_FIELD',
      `${problem} in the balanceField ${JSON.stringify(this.config['balanceField'])}.`,
      {
        field: 'config.balanceField',
        hint: 'Name a field in which every case has a word, a number, true or false.',
      },
    );
  }

  /** Slices are named on the ledger, so a field that holds each case's own text must not pass for one. */
  private noteSlice(slice: string): void {
    this.slices.add(slice);
    if (this.slices.size <= LIMITS.slices && /^[^\p{Cc}]{1,100}$/u.test(slice) && slice !== '__proto__')
      return;
    throw new GateError(
      'LIMIT_EXCEEDED',
      `Case ${this.size + 1}: a set may have ${LIMITS.slices} slices, each named in one line of up to 100 characters.`,
      {
        hint: `Every token can read the names of slices. Point the config's ${balancesClasses(this.config) ? 'balanceField' : 'sliceField'} at a short category.`,
      },
    );
  }
}
