/** Where a format puts what people should see of a row. A symbol, so that it is never taken for an id or a metric. */
export const SHOWN = Symbol('shown');

export type Row = Record<string, unknown> & { [SHOWN]?: Record<string, unknown> };

/** Why a row has no score. */
export type Absence = 'errored' | 'skipped';

/** What a format says of its rows. Whatever it leaves out is found from them, or asked for. */
export interface Results {
  rows: Row[];
  /** The fields that hold the case's id, and a name for it. */
  id?: string;
  label?: string;
  /** The fields that may be compared, and the one that is meant unless another is asked for. */
  metrics?: string[];
  usualMetric?: string;
  /** The field that tells apart the prompts or the models, if one file may hold several. */
  side?: string;
  /** Its first side is the base unless another is asked for. */
  hasOrderedSides?: boolean;
  absenceOf: (row: Row) => Absence | undefined;
  /** Where each row starts, if the file has lines. */
  lines?: number[];
  notes: string[];
}

export interface ResultTable extends Results {
  /** The file, or one side in it. */
  name: string;
  format: string;
}

/** One tool's files. */
export interface ResultFormat {
  name: string;
  /** Which files of a folder are its own. */
  inFolder?: RegExp;
  /** Undefined if the file is not of this format. */
  read(file: Source): Promise<Results | undefined> | Results | undefined;
}

/** A file's content. Each view of it is made once, by the first format that asks. */
export interface Source {
  bytes: Buffer;
  /** Undefined if it is no text. */
  text(): string | undefined;
  /** Undefined unless the whole file is one JSON object. */
  document(): Row | undefined;
  /** Its rows, if it is a table of any kind. */
  table(): Promise<Pick<Results, 'rows' | 'lines' | 'notes'>>;
}

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const rowOf = (value: unknown): Row => (isRow(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** For formats whose rows we make ourselves. */
export const statedAbsence = (row: Row): Absence | undefined => row['absence'] as Absence | undefined;
