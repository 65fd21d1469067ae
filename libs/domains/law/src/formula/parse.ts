import { FUNCTIONS, type FunctionName } from '../numeric/columns';
import { faultAt, type Token, tokensOf } from './tokens';
import { type Formula, FORMULA_LIMITS, FormulaError, type Operator, type Part } from './tree';

const CONSTANT = /^c\d{1,3}$/;
/** An equation that has its own name on the right is solved by this many rounds of substitution. */
const ROUNDS = 32;

/** Reads `STATEMENT; …; EXPRESSION`, where a statement is `NAME = EXPRESSION` or `c1 ~ NUMBER`. */
export function parseFormula(text: string, variables: readonly string[]): Formula {
  if (text.length > FORMULA_LIMITS.characters)
    throw new FormulaError(`it is longer than ${FORMULA_LIMITS.characters} characters`);
  const parser = new Parser(tokensOf(text), variables);
  const parts = partsOf(parser.formula());
  const read = parts.flatMap((part) => (part.kind === 'variable' ? part.name : []));
  return {
    text,
    parts,
    variables: variables.filter((name) => read.includes(name)),
    constants: parser.constants,
  };
}

function partsOf(result: Part): Part[] {
  const ordered = new Set<Part>();
  const place = (part: Part) => {
    if (ordered.has(part)) return;
    if (part.kind === 'call') place(part.of);
    if (part.kind === 'operation') [part.left, part.right].forEach(place);
    ordered.add(part);
  };
  place(result);
  return [...ordered];
}

class Parser {
  readonly constants: Formula['constants'] = [];
  private readonly named = new Map<string, Part>();
  private readonly used = new Set<string>();
  private next = 0;
  private depth = 0;
  private parts = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly variables: readonly string[],
  ) {}

  formula(): Part {
    for (;;) {
      const [name, mark] = this.tokens.slice(this.next, this.next + 2);
      if (name!.kind !== 'name' || mark!.kind !== 'mark' || !['=', '~'].includes(mark!.text)) break;
      this.next += 2;
      if (mark!.text === '=') this.define(name!);
      else this.startAt(name!);
      if (this.token.kind === 'end')
        throw faultAt(
          name!.at,
          `the result must stand alone at the end, with no "${name!.text} ${mark!.text}" before it`,
        );
      this.expect(';');
    }
    const result = this.sum();
    this.takes(';');
    if (this.token.kind !== 'end') throw this.unexpected('an operator such as *');
    return result;
  }

  private define({ text: name, at }: Token): void {
    if (this.variables.includes(name) || this.named.has(name) || CONSTANT.test(name))
      throw faultAt(at, `"${name}" is taken. Give the result no name, and a constant its start with ~`);
    const start = this.next;
    const after = (guess: Part) => {
      this.next = start;
      this.named.set(name, guess);
      return this.sum();
    };
    let value = after(this.made({ kind: 'number', value: 0 }));
    if (this.used.has(name)) {
      for (let round = 2; round < ROUNDS; round++) value = after(value);
      value = this.operation('settled', after(value), value);
    }
    this.named.set(name, value);
  }

  private startAt(name: Token): void {
    if (!CONSTANT.test(name.text)) throw faultAt(name.at, 'only a constant, such as c1, has a start');
    const sign = this.takes('-') ? -1 : 1;
    if (this.token.kind !== 'number') throw this.unexpected('a number');
    this.constants[this.indexOf(name)]!.start = sign * Number(this.tokens[this.next++]!.text);
  }

  private sum(): Part {
    let left = this.product();
    for (let mark; (mark = this.takes('+', '-'));) left = this.operation(mark, left, this.product());
    return left;
  }

  private product(): Part {
    let left = this.signed();
    for (let mark; (mark = this.takes('*', '/'));) left = this.operation(mark, left, this.signed());
    return left;
  }

  private signed(): Part {
    if (++this.depth > FORMULA_LIMITS.depth)
      throw faultAt(this.token.at, `it nests more than ${FORMULA_LIMITS.depth} deep`);
    const sign = this.takes('-', '+');
    const part = sign
      ? this.operation(sign, this.made({ kind: 'number', value: 0 }), this.signed())
      : this.power();
    this.depth--;
    return part;
  }

  private power(): Part {
    const base = this.atom();
    return this.takes('^') ? this.operation('^', base, this.signed()) : base;
  }

  private atom(): Part {
    const { token } = this;
    if (this.takes('(')) return this.closed(this.sum());
    if (token.kind !== 'number' && token.kind !== 'name') throw this.unexpected('a number, a name or "("');
    this.next++;
    if (token.kind === 'number') return this.made({ kind: 'number', value: Number(token.text) });
    return this.takes('(') ? this.call(token) : this.meaningOf(token);
  }

  private call({ text: name, at }: Token): Part {
    if (name === 'wrap') {
      const angle = this.sum();
      this.expect(',');
      return this.operation('wrap', angle, this.closed(this.sum()));
    }
    if (!Object.hasOwn(FUNCTIONS, name))
      throw faultAt(
        at,
        `there is no function "${name}". They are ${Object.keys(FUNCTIONS).join(', ')} and wrap`,
      );
    return this.made({ kind: 'call', name: name as FunctionName, of: this.closed(this.sum()) });
  }

  private meaningOf(token: Token): Part {
    const { text: name, at } = token;
    this.used.add(name);
    const named = this.named.get(name);
    if (named) return named;
    if (this.variables.includes(name)) return this.made({ kind: 'variable', name });
    if (name === 'pi') return this.made({ kind: 'number', value: Math.PI });
    if (CONSTANT.test(name)) return this.made({ kind: 'constant', index: this.indexOf(token) });
    throw faultAt(
      at,
      `"${name}" is unknown. It may use ${[...this.variables, 'pi'].join(', ')}, and free constants c1, c2…`,
    );
  }

  private indexOf({ text: name, at }: Token): number {
    const index = this.constants.findIndex((constant) => constant.name === name);
    if (index >= 0) return index;
    if (this.constants.length === FORMULA_LIMITS.constants)
      throw faultAt(at, `it has more than ${FORMULA_LIMITS.constants} free constants`);
    return this.constants.push({ name }) - 1;
  }

  private operation(operator: Operator, left: Part, right: Part): Part {
    return this.made({ kind: 'operation', operator, left, right });
  }

  private made(part: Part): Part {
    if (++this.parts > FORMULA_LIMITS.parts)
      throw new FormulaError(
        `it has more than ${FORMULA_LIMITS.parts} parts, counting ${ROUNDS} rounds of each implicit equation`,
      );
    return part;
  }

  private get token(): Token {
    return this.tokens[this.next]!;
  }

  private takes<Mark extends string>(...marks: Mark[]): Mark | undefined {
    const mark = this.token.kind === 'mark' ? marks.find((each) => each === this.token.text) : undefined;
    if (mark) this.next++;
    return mark;
  }

  private closed(part: Part): Part {
    this.expect(')');
    return part;
  }

  private expect(mark: string): void {
    if (!this.takes(mark)) throw this.unexpected(`"${mark}"`);
  }

  private unexpected(wanted: string): FormulaError {
    const { kind, text, at } = this.token;
    return faultAt(at, `${wanted} should come ${kind === 'end' ? 'before the end' : `before "${text}"`}`);
  }
}
