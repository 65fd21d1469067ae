import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { codeOf, encodingOfTable, textDecoderFor } from '@heldout/platform';
import { CaseFileError } from '../case-file-error';
import type { ReadOptions } from '../read-case';
import { countNewlines } from './count-newlines';

/** Well-formed text in small pieces, with no leading BOM and with LF for every line ending. */
export async function* decodeBlocks(
  blocks: AsyncIterable<Buffer>,
  options: ReadOptions,
): AsyncGenerator<string, void> {
  let decoder: TextDecoder | undefined;
  let line = 1;
  let isAtStart = true;
  let isAfterReturn = false;

  for await (const [block, next] of withNext(blocks)) {
    // ASCII reads alike in every code page, so the choice waits for a block that can inform it.
    if (options.encoding || !isAscii(block) || block.includes(0))
      decoder ??= decoderFor(next ? Buffer.concat([block, next]) : block, options);
    const raw = decoder ? decodeNext(decoder, block, line) : block.toString('latin1');

    let text = isAtStart ? raw.replace(/^\uFEFF+/, '') : raw;
    if (isAfterReturn && text.startsWith('\n')) text = text.slice(1);
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    isAtStart = false;
    isAfterReturn = raw.endsWith('\r');

    if (text.includes('\0')) throw zeroByte(line + countNewlines(text.slice(0, text.indexOf('\0'))));
    line += countNewlines(text);
    if (decoder && !next) decodeNext(decoder, undefined, line);
    yield text;
  }
}

function decoderFor(sample: Buffer, { encoding, onNote }: ReadOptions): TextDecoder {
  const unmarked = () => {
    const found = encoding ?? encodingOfTable(sample);
    if (!found) throw unclearEncoding();
    if (!encoding && found !== 'utf-8')
      onNote?.(`Read the text as ${found}. If its letters look wrong, name its encoding with --encoding.`);
    return found;
  };
  try {
    return textDecoderFor(sample, { fatal: true, ignoreBOM: true, unmarked });
  } catch (error) {
    if (codeOf(error) !== 'ERR_ENCODING_NOT_SUPPORTED') throw error;
    throw new CaseFileError(
      `There is no encoding "${encoding}". Name one such as windows-1250 or shift_jis.`,
    );
  }
}

/** `bytes` start on `line`, and are undefined at the end. Only as a stream does Node read windows-1252 rightly. */
function decodeNext(decoder: TextDecoder, bytes: Buffer | undefined, line: number): string {
  try {
    return decoder.decode(bytes, { stream: bytes !== undefined });
  } catch {
    if (!bytes) {
      throw new CaseFileError(
        'The file ends inside a character, so it was cut short or has another encoding. Save it again as UTF-8.',
        line,
      );
    }
    // The first few bytes may finish a character of the block before.
    const loose = new TextDecoder(decoder.encoding).decode(bytes, { stream: true });
    const before = loose.slice(0, Math.max(0, loose.indexOf('\uFFFD', 3)));
    throw new CaseFileError(
      `The text is not valid ${decoder.encoding.toUpperCase()}. Save the file as UTF-8, or name its encoding with --encoding.`,
      line + countNewlines(before),
    );
  }
}

async function* withNext(blocks: AsyncIterable<Buffer>): AsyncIterable<[Buffer, Buffer | undefined]> {
  let held: Buffer | undefined;
  for await (const block of blocks) {
    if (held) yield [held, block];
    held = block;
  }
  if (held) yield [held, undefined];
}

const zeroByte = (line: number) =>
  new CaseFileError('There is a zero byte, so the file is damaged or is not text. Save it as UTF-8.', line);

const unclearEncoding = () =>
  new CaseFileError(
    'The text is not UTF-8, and its encoding is unclear. Save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding with --encoding, such as windows-1252, windows-1250 or shift_jis.',
  );
