import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { TextDecoder } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type * as Icu from 'chardet';
import type * as Chardet from 'jschardet';

interface Decoding {
  fatal?: boolean;
  ignoreBOM?: boolean;
  /** Names the encoding of text that has no byte order mark. */
  unmarked?: () => string;
}

/** Decodes as the byte order mark in `start` says, and drops the mark. Without one, text is UTF-8. */
export const textDecoderFor = (start: Uint8Array, { unmarked, ...options }: Decoding = {}): TextDecoder =>
  new TextDecoder(getBOMEncoding(start) ?? unmarked?.() ?? 'utf-8', options);

/** Returns undefined, never replacement characters, for bytes that are not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return textDecoderFor(bytes, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

const WESTERN = 'windows-1252';

/** What Excel on Windows saves CSV in: TextDecoder's name for each, by the names that the detectors give it. */
const CODE_PAGES: Record<string, string> = {
  ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7].map((n) => [`windows-125${n}`, `windows-125${n}`])),
  'iso-8859-1': WESTERN,
  'iso-8859-2': 'windows-1250',
  'iso-8859-7': 'windows-1253',
  'iso-8859-8': 'windows-1255',
  'iso-8859-9': 'windows-1254',
  'windows-874': 'windows-874',
  cp874: 'windows-874',
  shift_jis: 'shift_jis',
  cp932: 'shift_jis',
  'euc-kr': 'euc-kr',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
  big5: 'big5',
};

/**
 * The encoding that two libraries find in a table, or undefined if they differ. Either alone misreads ordinary files:
 * jschardet takes Italian for Russian. For Excel's commonest code page, one of them is enough.
 */
export function encodingOfTable(bytes: Buffer): string | undefined {
  // A table begins with a plain character, which in UTF-16 has one zero byte.
  if ((bytes[0] === 0) !== (bytes[1] === 0)) return bytes[0] === 0 ? 'utf-16be' : 'utf-16le';
  if (isUtf8(bytes)) return 'utf-8';
  // Cells in plain ASCII tell nothing, and would outvote the rest.
  const cells = bytes
    .toString('latin1')
    .split(/[,;\t\r\n"]/)
    .filter((cell) => /[\x80-\xff]/.test(cell));
  // Damaged UTF-8 must be refused, and not have each accent turned into two letters.
  if (cells.some((cell) => isUtf8(Buffer.from(cell, 'latin1')))) return 'utf-8';

  // Their models take a tenth of a second to load, which UTF-8 never waits for.
  const load = createRequire(import.meta.url);
  const sample = Buffer.from(cells.join(' \n'), 'latin1');
  const { encoding } = (load('jschardet') as typeof Chardet).chardet.detect(sample, {
    includeEncodings: ['utf-8', ...Object.keys(CODE_PAGES).filter((name) => !name.startsWith('iso'))],
    noMatchEncoding: 'utf-8',
  });
  const one = CODE_PAGES[encoding?.toLowerCase() ?? ''];
  if (!one) return 'utf-8';
  const matches = (load('chardet') as typeof Icu).analyse(sample);
  // It finds no language in a lone name or price.
  const other = matches.map(({ name }) => CODE_PAGES[name.toLowerCase()]).find(Boolean) ?? WESTERN;

  const textIn = (page: string) => new TextDecoder(page).decode(sample, { stream: true });
  if ([one, other].some((page) => textIn(page) === textIn(WESTERN))) return WESTERN;
  return textIn(one) === textIn(other) ? one : undefined;
}
