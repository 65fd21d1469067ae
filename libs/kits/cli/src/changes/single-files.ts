import { readFileSync, statSync } from 'node:fs';
import { type LocalBlob, localBlob } from '@heldout/client';
import { LIMITS } from '@heldout/contracts';
import { codeOf, decodeText, describeFileError, readTextFile, UsageError } from '@heldout/platform';
import { namedPaths } from '../arguments';
import { jsonBytesOf, type LocalFiles } from './local-files';

/** In UTF-16, a text that fits a request can be twice as large. */
const MOST_TEXT_BYTES = 2 * LIMITS.bodyBytes;

/** The files of `--file`. One is text if it reads as text and fits a request, and otherwise a blob. */
export async function singleFiles(given: string[] | undefined): Promise<LocalFiles> {
  const files: [string, string | null][] = [];
  const blobs: [string, LocalBlob][] = [];
  for (const [name, path] of namedPaths(given)) {
    try {
      const text = path === '' ? null : textIn(path);
      if (text === undefined) blobs.push([name, await localBlob(path)]);
      else files.push([name, text]);
    } catch (error) {
      throw codeOf(error)
        ? new UsageError(`--file: cannot read ${path}: ${describeFileError(error)}.`)
        : error;
    }
  }
  return { files: Object.fromEntries(files), blobs: Object.fromEntries(blobs) };
}

function textIn(path: string): string | undefined {
  const stats = statSync(path);
  if (stats.isDirectory())
    throw new UsageError(`--file: cannot read ${path}: it is a folder. Give it to --dir.`);
  // A pipe can be read only once, and a blob is read twice.
  if (!stats.isFile()) return readTextFile(path, '--file');
  if (stats.size > MOST_TEXT_BYTES) return undefined;
  const bytes = readFileSync(path);
  const text = decodeText(bytes);
  // As a blob, a prompt in another encoding would be gone from the request, and its trial spent on that.
  if (text === undefined && !bytes.some(isBinary))
    throw new UsageError(`--file: ${path} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  return text === undefined || text.includes('\0') || jsonBytesOf(text) >= LIMITS.bodyBytes
    ? undefined
    : text;
}

/** A control character that is no tab, line end or page break. */
const isBinary = (byte: number) => byte < 0x20 && (byte < 0x09 || byte > 0x0d);
