import { checkCaseFile, type CaseFile } from '@heldout/cli-kit/case-file';
import { UsageError } from '@heldout/platform';

const MISSING = /^(|na|n\/a|nan|null|none|-|\?|#[a-z/0]+[!?]?)$/i;

/** A way to write numbers. Thousands may also be marked by spaces. */
function notation(decimal: string, thousands: string) {
  const marks = new RegExp(`[${thousands} ]`, 'g');
  const form = new RegExp(
    `^[+-]?(?=[${decimal}]?\\d)([1-9]\\d{0,2}(${marks.source}\\d{3})+|\\d*)([${decimal}]\\d*)?(e[+-]?\\d+)?$`,
    'i',
  );
  return {
    fits: (text: string) => form.test(text),
    read: (text: string) => Number(text.replace(marks, '').replace(decimal, '.')),
  };
}

const WITH_POINT = notation('.', ',');
const WITH_COMMA = notation(',', '.');

/** A file's cells, which become numbers a column at a time, since one cell may not tell what its comma means. */
export class Cells {
  readonly lines: number[] = [];
  notes: string[] = [];
  private readonly columns = new Map<string, string[]>();

  private constructor(readonly path: string) {}

  static async read(file: CaseFile): Promise<Cells> {
    const cells = new Cells(file.path);
    ({ notes: cells.notes } = await checkCaseFile(file, ({ line, value }) => {
      const row = cells.lines.push(line) - 1;
      for (const [name, cell] of Object.entries(value)) {
        if (!cells.columns.has(name)) cells.columns.set(name, []);
        cells.columns.get(name)![row] =
          typeof cell === 'string' ? cell.normalize('NFKC').trim().replace('−', '-') : JSON.stringify(cell);
      }
    }));
    return cells;
  }

  get names(): string[] {
    return [...this.columns.keys()];
  }

  /** Whether most of what it holds looks like numbers. */
  isNumeric(name: string): boolean {
    const given = this.columns.get(name)!.filter((text) => !MISSING.test(text));
    const isNumber = (text: string) => WITH_POINT.fits(text) || WITH_COMMA.fits(text);
    return given.filter(isNumber).length > given.length / 2;
  }

  /** NaN where a cell is empty. */
  numbers(name: string): Float64Array {
    const column = this.columns.get(name);
    if (!column)
      throw new UsageError(
        `${this.path} has no column "${name}". It has: ${this.names.slice(0, 50).join(', ')}.`,
      );
    const texts = this.lines.map((_, row) => column[row] ?? '');
    const { fits, read } = this.notationOf(
      name,
      texts.filter((text) => !MISSING.test(text)),
    );
    return Float64Array.from(texts, (text, row) => {
      if (MISSING.test(text)) return NaN;
      if (fits(text) && Number.isFinite(read(text))) return read(text);
      throw new UsageError(
        `${this.path}, line ${this.lines[row]!}: "${name}" is ${JSON.stringify(text.slice(0, 40))}, which is no number.`,
      );
    });
  }

  private notationOf(name: string, texts: string[]): typeof WITH_POINT {
    const withComma = texts.find((text) => text.includes(','));
    const [byPoint, byComma] = [WITH_POINT, WITH_COMMA].map(({ fits }) => texts.filter(fits).length);
    if (withComma === undefined || byPoint! > byComma!) return WITH_POINT;
    if (byComma! > byPoint! || byPoint! < texts.length) return WITH_COMMA;
    throw new UsageError(
      `${this.path}: in "${name}", the comma of ${withComma} could mark decimals or thousands. Save the numbers with a point, or with no comma.`,
    );
  }
}
