import type { CaseSetPin } from '@heldout/contracts';
import { CaseSetHash } from '@heldout/ledger';
import { type Field, fieldsOf, printOf } from './fields';
import { type Lines, linesOf, type RowPrints } from './overlap';
import { type Column, countsOf, type Repeat, repeatIn } from './repeats';
import {
  contentOf,
  MOST_COLUMNS,
  printOfFields,
  printOfInput,
  printOfName,
  printOfSentence,
  printsOfParts,
  shallowestFirst,
} from './row-prints';

/** The `groupField` by which an operator says that rows are independent. */
export const NO_GROUPS = 'none';

/** These bound the memory that a wide row and a long set can take. */
const MOST_SENTENCES_A_ROW = 4;
const MOST_ROWS_IN_PARTS = 20_000;
/** Short values that tell nearly all rows apart are the cases themselves. Otherwise they are labels on an id. */
const NEARLY_ALL = 0.95;
const NO_VALUE = ['', '[]', '{}'];

export interface Survey extends Pick<CaseSetPin, 'hash' | 'size' | 'groups' | 'slices'> {
  /** For each row, the number of its case. */
  groupOf: Uint32Array;
  /** Rows with no value in the `groupField`. Each is a case of its own. */
  ungroupedRows: number;
  copies: Lines;
  /** The most repeated first. */
  repeats: Repeat[];
  rows: RowPrints[];
}

interface Row extends RowPrints {
  /** The row without its ids. */
  content: number;
  /** Without the name of its group too, which another export may number anew, or leave out. */
  ungrouped: number;
  holdsOnlyLabels: boolean;
  input: number | undefined;
  name: number | undefined;
}

/** Learns how a set's rows hang together as they stream by, and keeps none of their text. */
export class SetSurvey {
  private readonly digest = new CaseSetHash();
  private readonly rows: Row[] = [];
  private readonly originals = new Map<number, Row>();
  private readonly copies: Row[] = [];
  private readonly columns = new Map<string, Column>();
  private readonly groups = new Map<number, number>();
  private readonly groupOf: number[] = [];
  private readonly groupsInSlice = new Map<string, Set<number>>();
  private ungroupedRows = 0;

  constructor(private readonly groupField: string = NO_GROUPS) {}

  get size(): number {
    return this.rows.length;
  }

  /** Whether an exact copy of this row has been added. */
  has(json: string): boolean {
    return this.originals.has(printOfFields('row', fieldsOf(json)));
  }

  add(json: string, line: number, slice: string | null): void {
    const fields = fieldsOf(json);
    const content = contentOf(fields);
    const whole = printOfFields('row', fields);
    const group = this.groupPrint(fields);
    const contentPrint = printOfFields('content', content);
    const ungrouped = content.filter((field) => field.kind === 'sentence' || !this.namesGroup(field));
    const row: Row = {
      line,
      identities: group === undefined ? [whole] : [whole, group],
      sentences: [],
      ...(this.rows.length < MOST_ROWS_IN_PARTS && { parts: printsOfParts(content) }),
      content: contentPrint,
      ungrouped: ungrouped.length === content.length ? contentPrint : printOfFields('content', ungrouped),
      holdsOnlyLabels: content.every(({ kind }) => kind === 'label'),
      input: printOfInput(content),
      name: printOfName(fields),
    };

    if (this.originals.has(whole)) this.copies.push(row);
    else {
      this.originals.set(whole, row);
      this.fillColumns(fields);
    }
    if (group === undefined) this.ungroupedRows++;
    this.joinGroup(group ?? whole, slice);
    this.digest.add(json);
    this.rows.push(row);
  }

  finish(): Survey {
    const { rows, groups } = this;
    const contents = new Set(rows.map(({ content }) => content)).size;
    const varying = [...this.columns].filter(([, column]) => !this.isConstant(column));
    // A shared instruction makes no group, unless the rows have nothing else.
    const telling =
      contents === 1
        ? [...this.columns].filter(([, column]) => column.hasSentences || !this.isConstant(column))
        : varying;
    const lines = rows.map(({ line }) => line);
    this.notePrints(
      varying.map(([, column]) => column).filter(({ hasSentences }) => hasSentences),
      contents >= NEARLY_ALL * this.originals.size,
    );
    return {
      hash: this.digest.value,
      size: rows.length,
      ...(groups.size < rows.length && { groups: groups.size }),
      slices: Object.fromEntries(
        [...this.groupsInSlice].map(([slice, { size }]) => [slice, size / groups.size]),
      ),
      groupOf: Uint32Array.from(this.groupOf),
      ungroupedRows: this.ungroupedRows,
      copies: linesOf(this.copies),
      repeats: telling
        .flatMap(([field, column]) => repeatIn(field, column, lines) ?? [])
        .sort((one, other) => other.rows - other.values - (one.rows - one.values)),
      rows,
    };
  }

  private namesGroup({ path }: Field): boolean {
    return (
      this.groupField !== NO_GROUPS && (path === this.groupField || path.startsWith(`${this.groupField}.`))
    );
  }

  private groupPrint(fields: Field[]): number | undefined {
    const parts = fields.filter((field) => this.namesGroup(field));
    return parts.some(({ text }) => !NO_VALUE.includes(text)) ? printOfFields('group', parts) : undefined;
  }

  private joinGroup(print: number, slice: string | null): void {
    const group = this.groups.get(print) ?? this.groups.size;
    this.groups.set(print, group);
    this.groupOf.push(group);
    if (slice !== null)
      this.groupsInSlice.set(slice, (this.groupsInSlice.get(slice) ?? new Set<number>()).add(group));
  }

  /** The shallowest first, so that a long list cannot crowd out the fields beside it. */
  private fillColumns(fields: Field[]): void {
    const candidates = fields.filter(
      ({ text, kind }) => text !== '' && (kind === 'id' || kind === 'sentence'),
    );
    for (const { path, text, kind } of candidates.sort(shallowestFirst)) {
      if (!this.columns.has(path) && this.columns.size < MOST_COLUMNS)
        this.columns.set(path, { hasSentences: kind === 'sentence', positions: [], prints: [] });
      const column = this.columns.get(path);
      column?.positions.push(this.rows.length);
      column?.prints.push(kind === 'id' ? printOf(text) : printOfSentence(text));
    }
  }

  /** It has one value, and most rows have it. */
  private isConstant({ prints }: Column): boolean {
    return (
      prints.length > 1 &&
      prints.length > this.originals.size / 2 &&
      prints.every((print) => print === prints[0])
    );
  }

  /** A row's ids are set aside only if the rest says which case it is. Otherwise the id is the case. */
  private notePrints(sentenceColumns: Column[], areContentsDistinct: boolean): void {
    const withSentence = new Set<Row>();
    const withOwnSentence = new Set<Row>();
    for (const { positions, prints } of sentenceColumns) {
      const counts = countsOf(prints);
      const stock = this.saidInSeveralGroups(positions, prints);
      prints.forEach((print, index) => {
        const row = this.rows[positions[index]!]!;
        withSentence.add(row);
        if (!stock.has(print)) withOwnSentence.add(row);
        if (counts.get(print) === 1 && row.sentences.length < MOST_SENTENCES_A_ROW) row.sentences.push(print);
      });
    }
    this.noteInputs([...this.originals.values()].filter((row) => !withSentence.has(row)));
    for (const row of this.originals.values())
      if (withSentence.has(row) || (areContentsDistinct && !row.holdsOnlyLabels))
        row.identities.push(row.content);
      else if (row.name !== undefined) row.identities.push(row.name);
    // One stock question about two documents is two cases, so only a sentence of its group's own can stand for a row.
    for (const row of withOwnSentence) if (row.ungrouped !== row.content) row.identities.push(row.ungrouped);
    for (const copy of this.copies) copy.identities = this.originals.get(copy.identities[0]!)!.identities;
  }

  /** A short row has no sentence to be known by once it is labelled anew. Its other values stand for one. */
  private noteInputs(shortRows: Row[]): void {
    const counts = countsOf(shortRows.flatMap(({ input }) => input ?? []));
    for (const { input, sentences } of shortRows)
      if (input !== undefined && counts.get(input) === 1) sentences.push(input);
  }

  private saidInSeveralGroups(positions: number[], prints: number[]): Set<number> {
    const groupAt = (index: number) => this.groupOf[positions[index]!];
    const lastGroup = new Map(prints.map((print, index) => [print, groupAt(index)]));
    return new Set(prints.filter((print, index) => lastGroup.get(print) !== groupAt(index)));
  }
}
