import { FUNCTIONS } from '../numeric/columns';
import { FormulaError } from './tree';

export interface Token {
  kind: 'number' | 'name' | 'mark' | 'end';
  text: string;
  at: number;
}

const PLAIN_NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const TOKEN = new RegExp(
  `\\s*(?:(?<number>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)|(?<name>${PLAIN_NAME.source})|\`(?<quoted>(?:[^\`]|\`\`)+)\`|(?<mark>\\*\\*|[-+*/^(),;=~−×]))`,
  'uy',
);
const WHOLLY_PLAIN = new RegExp(`^${PLAIN_NAME.source}$`, 'u');
const TAKEN = new RegExp(`^(pi|wrap|c\\d+|${Object.keys(FUNCTIONS).join('|')})$`);
const SPELLINGS: Partial<Record<string, string>> = { '**': '^', '−': '-', '×': '*' };

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const end = text.trimEnd().length;
  for (let at = 0; at < end; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const found = TOKEN.exec(text)?.groups;
    at += text.slice(at).search(/\S/);
    if (!found) throw faultAt(at, `${JSON.stringify(text[at])} is no part of a formula`);
    const { number, name, quoted, mark } = found;
    if (number !== undefined) tokens.push({ kind: 'number', text: number, at });
    else if (mark !== undefined) tokens.push({ kind: 'mark', text: SPELLINGS[mark] ?? mark, at });
    else tokens.push({ kind: 'name', text: name ?? quoted!.replaceAll('``', '`'), at });
  }
  return [...tokens, { kind: 'end', text: '', at: end }];
}

/** A variable's name as a formula spells it. */
export const spelt = (name: string): string =>
  WHOLLY_PLAIN.test(name) && !TAKEN.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

export const faultAt = (at: number, problem: string): FormulaError =>
  new FormulaError(`at character ${at + 1}: ${problem}`);
