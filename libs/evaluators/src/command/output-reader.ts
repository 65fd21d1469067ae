import { BoundedLog } from '../bounded-log';
import { MAX_REPLY_BYTES, parseReply, REPLY_SHAPE, type Reply } from '../protocol';
import type { Secrets } from '../secrets';

const REPLY_KEY = /["'](metrics|failed|retry)["']\s*:/;

/** Sorts one call's output into its reply and its log. */
export class OutputReader {
  readonly log: BoundedLog;
  reply: Reply | undefined;
  hasSecondReply = false;
  /** In our words, why something that looked like a reply was not one. */
  nearMiss: string | undefined;
  private line = '';
  private lineBytes = 0;

  constructor(
    secrets: Secrets,
    private readonly onReply: (reply: Reply) => void,
  ) {
    this.log = new BoundedLog(secrets);
  }

  get isMidLine(): boolean {
    return this.lineBytes > 0;
  }

  addStdout(text: string): void {
    const firstEnd = text.indexOf('\n') + 1;
    if (firstEnd === 0) return this.extendLine(text);
    this.extendLine(text.slice(0, firstEnd));
    this.endLine();
    const lastEnd = text.lastIndexOf('\n') + 1;
    this.readLines(text.slice(firstEnd, lastEnd));
    this.extendLine(text.slice(lastEnd));
  }

  /** The last line may have no line break. */
  endLine(): void {
    this.readLines(this.line);
    this.line = '';
    this.lineBytes = 0;
  }

  private extendLine(text: string): void {
    this.line += text;
    this.lineBytes += Buffer.byteLength(text);
    if (this.lineBytes <= MAX_REPLY_BYTES) return;
    this.nearMiss = 'a line of its output is larger than 8 MiB';
    this.log.add('stdout', this.line);
    this.line = '';
  }

  private readLines(lines: string): void {
    if (!REPLY_KEY.test(lines)) return this.log.add('stdout', lines);
    this.nearMiss ??= `a reply must be one whole line of JSON: ${REPLY_SHAPE}`;
    const others = lines.split(/(?<=\n)/).filter((line) => !this.takeAsReply(line));
    this.log.add('stdout', others.join(''));
  }

  private takeAsReply(line: string): boolean {
    const reply = /^\s*\{/.test(line) && REPLY_KEY.test(line) ? parseReply(line) : undefined;
    if (!reply) return false;
    if (this.reply) {
      this.hasSecondReply = true;
      return false;
    }
    this.reply = reply;
    this.onReply(reply);
    return true;
  }
}
