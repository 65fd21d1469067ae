import { validateHeaderValue } from 'node:http';
import type { EvaluatorCall } from '@heldout/contracts';
import { codeOf, UsageError } from '@heldout/platform';
import { readArtifacts } from '../artifacts/read-artifacts';
import { boundedText } from '../bounded-log';
import type { Answer, Evaluator, UrlSpec } from '../evaluator';
import {
  answerOf,
  closedAnswer,
  fault,
  type FaultKind,
  parseReply,
  REPLY_SHAPE,
  requestOf,
} from '../protocol';
import { resolveValues } from '../resolve-values';
import type { Secrets } from '../secrets';
import { type Exchange, post } from './post';

const OUTAGE_STATUSES = [429, 502, 503, 504];
const BROKEN_STATUSES = [401, 403, 404, 405];
const TLS_ERROR = /CERT|SSL|TLS|SIGNATURE|EPROTO/;

export class UrlEvaluator implements Evaluator {
  private readonly headers: Record<string, string>;
  private readonly secrets: Secrets;
  private readonly inFlight = new Set<AbortController>();
  private closed = false;

  constructor(readonly spec: UrlSpec) {
    const field = `evaluators.${spec.name}.headers`;
    const { values, secrets } = resolveValues(spec.headers, field);
    for (const [name, value] of Object.entries(values)) {
      try {
        validateHeaderValue(name, value);
      } catch {
        throw new UsageError(`${field}.${name}: holds a line break or a character that no header can carry.`);
      }
    }
    this.headers = { 'content-type': 'application/json', accept: 'application/json', ...values };
    this.secrets = secrets;
  }

  async call(call: EvaluatorCall, wantsArtifacts = false): Promise<Answer> {
    if (this.closed) return closedAnswer();
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), this.spec.timeoutMs);
    this.inFlight.add(abort);
    try {
      const exchange = await post(new URL(this.spec.url), this.headers, requestOf(call), abort.signal);
      return await this.answerTo(exchange, wantsArtifacts);
    } catch (error) {
      return fault('broken', `the request could not be made (${codeOf(error) ?? 'unknown cause'})`);
    } finally {
      clearTimeout(timer);
      this.inFlight.delete(abort);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    for (const abort of this.inFlight) abort.abort();
    return Promise.resolve();
  }

  private async answerTo(exchange: Exchange, wantsArtifacts: boolean): Promise<Answer> {
    if (this.closed && exchange.ending === 'aborted') return closedAnswer();
    const body = exchange.body.toString();
    const problem = problemOf(exchange, this.spec.timeoutMs);
    const reply = problem ? undefined : parseReply(body);
    if (reply)
      return {
        ...answerOf(reply, this.secrets),
        ...(wantsArtifacts && (await readArtifacts(reply.artifacts, this.secrets))),
      };
    const [kind, summary] = problem ?? ['crashed', `its reply is not JSON of the form ${REPLY_SHAPE}`];
    return fault(kind, summary, boundedText(body, this.secrets));
  }
}

function problemOf(
  { connected, status = 200, ending, errorCode = 'timed out' }: Exchange,
  timeoutMs: number,
): [FaultKind, string] | undefined {
  if (!connected)
    return TLS_ERROR.test(errorCode)
      ? ['broken', `no secure connection could be made (${errorCode})`]
      : ['outage', `it could not be reached (${errorCode})`];
  if (OUTAGE_STATUSES.includes(status)) return ['outage', `it answered HTTP ${status}`];
  if (BROKEN_STATUSES.includes(status))
    return ['broken', `it answered HTTP ${status}: check url and headers`];
  if (status >= 400) return ['crashed', `it answered HTTP ${status}`];
  if (status >= 300) return ['broken', `it answered HTTP ${status}, and redirects are not followed`];
  if (ending === 'aborted') return ['timeout', `it gave no reply within ${timeoutMs} ms`];
  if (ending === 'oversized') return ['crashed', 'its reply is larger than 8 MiB'];
  if (ending === 'dropped') return ['crashed', 'the connection was dropped before its reply was complete'];
  return undefined;
}
