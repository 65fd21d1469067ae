import { BoundedLog } from '../bounded-log';
import { MAX_REPLY_BYTES } from '../protocol';
import { hasReplyKey, looseReplyIn, plainReplyIn } from '../reply/printed-reply';
import type { Dialect, Reading, Reply } from '../reply/read-reply';
import type { Secrets } from '../secrets';

/** Sorts one call's output into its replies and its log. */
export class OutputReader<Result> {
  readonly log: BoundedLog;
  readonly replies: Reply<Result>[] = [];
  /** One more than there were requests. */
  hasSpareReply = false;
  /** In our words, why something that looked like a reply was not one. */
  nearMiss: string | undefined;
  private line = '';
  private lineBytes = 0;
  /** Kept until there is a reply, in case it comes in a loose form. */
  private stdout = '';
  private stdoutBytes = 0;

  constructor(
    private readonly dialect: Dialect<Result>,
    secrets: Secrets,
    private readonly onReply: (reply: Reply<Result>) => void,
    private readonly requests = 1,
  ) {
    this.log = new BoundedLog(secrets);
  }

  get reply(): Reply<Result> | undefined {
    return this.replies[0];
  }

  get isMidLine(): boolean {
    return this.lineBytes > 0;
  }

  /** Whether the output would hold a reply if the command ended now. */
  get holdsLooseReply(): boolean {
    return !this.reply && this.readLoosely()?.reply !== undefined;
  }

  addStdout(text: string): void {
    this.stdoutBytes += Buffer.byteLength(text);
    this.stdout = this.reply || this.stdoutBytes > MAX_REPLY_BYTES ? '' : this.stdout + text;

    const firstEnd = text.indexOf('\n') + 1;
    if (firstEnd === 0) return this.extendLine(text);
    this.extendLine(text.slice(0, firstEnd));
    this.endLine();
    const lastEnd = text.lastIndexOf('\n') + 1;
    this.readLines(text.slice(firstEnd, lastEnd));
    this.extendLine(text.slice(lastEnd));
  }

  /** A command that did not end well may have had its real reply still to print, so a loose one does not count. */
  finish(endedWell: boolean): void {
    // The last line may have no line break.
    this.endLine();
    if (this.reply) return;
    const { reply, problem } = this.readLoosely() ?? {};
    if (reply && endedWell) this.accept(reply);
    else if (reply)
      this.nearMiss =
        'a reply that is not one plain line of JSON counts only once the command exits with code 0';
    else this.nearMiss = problem;
  }

  private readLoosely(): Reading<Result> | undefined {
    if (this.stdoutBytes > MAX_REPLY_BYTES)
      return { problem: 'it printed more than 8 MiB, with no smaller reply on a line of its own' };
    return hasReplyKey(this.stdout, this.dialect) ? looseReplyIn(this.stdout, this.dialect) : undefined;
  }

  private endLine(): void {
    this.readLines(this.line);
    this.line = '';
    this.lineBytes = 0;
  }

  private extendLine(text: string): void {
    this.line += text;
    this.lineBytes += Buffer.byteLength(text);
    if (this.lineBytes <= MAX_REPLY_BYTES) return;
    this.log.add('stdout', this.line);
    this.line = '';
  }

  private readLines(lines: string): void {
    if (!hasReplyKey(lines, this.dialect)) return this.log.add('stdout', lines);
    const others = lines.split(/(?<=\n)/).filter((line) => !this.takeAsReply(line));
    this.log.add('stdout', others.join(''));
  }

  private takeAsReply(line: string): boolean {
    const reply = plainReplyIn(line, this.dialect);
    if (!reply) return false;
    if (this.replies.length === this.requests) {
      this.hasSpareReply = true;
      return false;
    }
    this.accept(reply);
    return true;
  }

  private accept(reply: Reply<Result>): void {
    this.replies.push(reply);
    this.onReply(reply);
  }
}
