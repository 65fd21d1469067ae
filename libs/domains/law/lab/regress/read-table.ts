import { checkCaseFile, type CaseFile } from '@heldout/cli-kit/case-file';
import { UsageError } from '@heldout/platform';

const MISSING = /^(|na|n\/a|#n\/a|nan|null|none|-|\?)$/i;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const WITH_DECIMAL_COMMA = /^[+-]?\d+(,\d+)?(e[+-]?\d+)?$/i;
const WITH_THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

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
          typeof cell === 'string' ? cell.trim().replace('−', '-') : JSON.stringify(cell);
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
    const isNumber = (text: string) =>
      [PLAIN, WITH_DECIMAL_COMMA, WITH_THOUSANDS].some((form) => form.test(text));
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
    const plain = this.commaReader(name, texts);
    return Float64Array.from(texts, (text, row) => {
      if (MISSING.test(text)) return NaN;
      if (PLAIN.test(plain(text)) && Number.isFinite(Number(plain(text)))) return Number(plain(text));
      throw new UsageError(
        `${this.path}, line ${this.lines[row]!}: "${name}" is ${JSON.stringify(text.slice(0, 40))}, which is no number.`,
      );
    });
  }

  private commaReader(name: string, texts: string[]): (text: string) => string {
    const withComma = texts.filter((text) => text.includes(','));
    const mayBeDecimal =
      withComma.every((text) => WITH_DECIMAL_COMMA.test(text)) && !texts.some((text) => text.includes('.'));
    const mayBeThousands = withComma.every((text) => WITH_THOUSANDS.test(text));
    if (withComma.length > 0 && mayBeDecimal && mayBeThousands)
      throw new UsageError(
        `${this.path}: in "${name}", the comma of ${withComma[0]!} could mark decimals or thousands. Save the numbers with a point, or with no comma.`,
      );
    return (text) =>
      mayBeDecimal ? text.replace(',', '.') : mayBeThousands ? text.replaceAll(',', '') : text;
  }
}
