import { type RequestOptions, validateHeaderValue } from 'node:http';
import { urlToHttpOptions } from 'node:url';
import type { JsonObject } from '@heldout/contracts';
import { codeOf, parsePythonJson, UsageError } from '@heldout/platform';
import { readArtifacts } from '../artifacts/read-artifacts';
import { boundedText } from '../bounded-log';
import type { Answer, Answers, EvaluatorSpec, Grader, Question, ValueSource } from '../evaluator';
import {
  answerOf,
  closedBeforeCall,
  closedDuringCall,
  type Fault,
  fault,
  ofBatch,
  withWait,
} from '../protocol';
import type { Dialect, Reading, Reply, Scores } from '../reply/read-reply';
import { dialectOf } from '../reply/read-winner';
import { resolveValues } from '../resolve-values';
import { waitInHeaders } from '../retry-after';
import { afterRunningFor } from '../running-timer';
import type { Secrets } from '../secrets';
import { Connections } from './connections';
import { faultOfExchange } from './exchange-fault';
import { type Exchange, post, type Posted } from './post';

export interface UrlSettings {
  url: string;
  headers: Record<string, ValueSource>;
}

interface Received {
  status: number | undefined;
  body: string;
  said: unknown;
  /** What its status or its ending amounts to, if that is a fault. */
  trouble: Fault | undefined;
  waitMs: number | undefined;
}

export class UrlGrader implements Grader {
  private readonly target: RequestOptions;
  private readonly secrets: Secrets;
  private readonly inFlight = new Set<Posted>();
  private readonly connections: Connections;
  private closed = false;

  constructor(private readonly spec: EvaluatorSpec<UrlSettings>) {
    const field = `evaluators.${spec.name}.headers`;
    const { values, secrets } = resolveValues(spec.settings.headers, field);
    for (const [name, value] of Object.entries(values)) {
      try {
        validateHeaderValue(name, value);
      } catch {
        throw new UsageError(`${field}.${name}: holds a line break or a character that no header can carry.`);
      }
    }
    const url = new URL(spec.settings.url);
    const headers = { 'content-type': 'application/json', accept: 'application/json', ...values };
    this.target = { ...urlToHttpOptions(url), method: 'POST', headers };
    this.secrets = secrets;
    this.connections = new Connections(url);
  }

  async ask({ line, wantsArtifacts }: Question): Promise<Answer> {
    const sent = await this.send(line, this.spec.timeoutMs);
    return 'kind' in sent ? sent : this.answerTo(sent, sent.said, wantsArtifacts);
  }

  async askAll(questions: Question[]): Promise<Answers> {
    const { length } = questions;
    const sent = await this.send(
      `[${questions.map(({ line }) => line).join(',')}]`,
      this.spec.timeoutMs * length,
    );
    if ('kind' in sent) return [sent];
    const { said, trouble } = sent;
    if (!trouble && Array.isArray(said) && said.length === length)
      return Promise.all(
        questions.map(({ wantsArtifacts }, at) =>
          this.answerTo({ ...sent, body: JSON.stringify(said[at]) }, said[at], wantsArtifacts),
        ),
      );

    // Whatever it said is about the batch, so only a call that was alone can have failed by it.
    const whole = await this.answerTo(sent, said, false);
    if (
      whole.kind !== 'scored' &&
      (whole.kind === 'failed' ? length === 1 : (trouble ?? whole.kind === 'outage'))
    )
      return [ofBatch(whole, length)];
    const summary = 'under "batch", it must answer an array of requests with an array of as many replies';
    return [
      ofBatch(
        fault(whole.kind === 'scored' ? 'broken' : 'crashed', summary, boundedText(sent.body, this.secrets)),
        length,
      ),
    ];
  }

  close(): Promise<void> {
    this.closed = true;
    for (const { abort } of this.inFlight) abort();
    this.connections.retire();
    return Promise.resolve();
  }

  private async send(body: string, timeoutMs: number): Promise<Received | Fault> {
    if (this.closed) return closedBeforeCall();
    let exchange: Exchange;
    try {
      exchange = await this.post(body, timeoutMs);
    } catch (error) {
      return fault('broken', `the request could not be made (${codeOf(error) ?? 'unknown cause'})`);
    }
    return this.read(exchange, timeoutMs);
  }

  private read(exchange: Exchange, timeoutMs: number): Received | Fault {
    const { wasKept, ending, status, headers } = exchange;
    if (this.closed && ending === 'aborted') return closedDuringCall();
    if (wasKept && ending === 'dropped' && status === undefined) {
      this.connections.distrust();
      return fault('outage', 'it closed a connection that it had kept open');
    }
    const text = exchange.body.toString();
    return {
      status,
      body: text,
      said: parsePythonJson(text.trim()),
      trouble: faultOfExchange(exchange, timeoutMs),
      waitMs: waitInHeaders(headers),
    };
  }

  private async post(body: string, timeoutMs: number): Promise<Exchange> {
    const posted = post({ ...this.target, agent: this.connections.next() }, body);
    const cancelLimit = afterRunningFor(timeoutMs, posted.abort);
    this.inFlight.add(posted);
    try {
      return await posted.exchange;
    } finally {
      cancelLimit();
      this.inFlight.delete(posted);
    }
  }

  private async answerTo(
    { status, body, trouble, waitMs }: Received,
    said: unknown,
    wantsArtifacts: boolean,
  ): Promise<Answer> {
    const { reply, problem } = readIn(dialectOf(this.spec), said, body);
    if (!reply || (trouble && !outranksStatus(reply, trouble, status))) {
      const unanswered = trouble ?? fault('crashed', `its reply could not be read; ${problem ?? ''}`);
      return withWait({ ...unanswered, log: boundedText(body, this.secrets) }, waitMs);
    }
    const answer = answerOf(reply, this.secrets);
    return {
      ...(answer.kind === 'outage' ? withWait(answer, waitMs) : answer),
      ...(wantsArtifacts && (await readArtifacts(reply.artifacts, this.secrets))),
    };
  }
}

function readIn(dialect: Dialect<Scores>, said: unknown, text: string): Reading {
  const isObject = typeof said === 'object' && said !== null && !Array.isArray(said);
  return isObject
    ? dialect.read(said as JsonObject, text)
    : { problem: `a reply must be a JSON object: ${dialect.shape}` };
}

/**
 * Under an error status, `retry` and `failed` are still the grader's word, and scores are not. A status that says busy or
 * unauthorised is never the strategy's fault, though, whatever the body calls it.
 */
function outranksStatus({ kind }: Reply, trouble: Fault, status = 200): boolean {
  return status >= 400 && (kind === 'retry' || (kind === 'failed' && trouble.kind === 'crashed'));
}
