import { setTimeout as sleep } from 'node:timers/promises';
import type { ZodType } from 'zod';
import { type Fault, readReply } from './read-reply';
import { responseSchemaOf } from './response-schema';
import type { ModelReply, ModelRequest, Tokens, Wire } from './wire';

const MOST_OUTPUT_TOKENS = 16_384;
/** Thinking is spent from the same allowance, so with less a call is paid for and cut off. */
const LEAST_OUTPUT_TOKENS = 4096;
const TRIES_WHEN_LIMITED = 3;
export const LONGEST_PAUSE_MS = 60_000;

export interface Question<T> {
  instructions: string;
  /** Sent as JSON, apart from the instructions, so that other people's text arrives as quoted data. */
  input: unknown;
  schema: ZodType<T>;
  /** Models that must not answer. */
  exclude?: string[];
  signal?: AbortSignal;
}

export interface Answer<T> {
  value: T;
  /** The one that really answered, which a rerouted request changes. */
  model: string;
  /** Of every call that it took. */
  tokens: number;
}

export interface Call {
  model: string;
  outcome: 'answered' | Fault;
  detail?: string;
  tokens: Tokens;
}

export interface GeminiOptions {
  wire: Wire;
  /** Tried in order. */
  models: string[];
  /** The setting that holds the key. */
  keyName?: string;
  tokensLeft?: () => number;
  onSend?: (mostTokens: number) => void;
  onCall?: (call: Call) => void;
}

export class NoAnswer extends Error {
  override readonly name = 'NoAnswer';
}

export class OutOfTokens extends Error {
  override readonly name = 'OutOfTokens';
}

/** Structured answers from a cascade of models. No model is ever given a tool. */
export class Gemini {
  private readonly retired = new Set<string>();

  constructor(private readonly options: GeminiOptions) {}

  async ask<T>(question: Question<T>): Promise<Answer<T>> {
    const { schema, signal, exclude = [] } = question;
    const faults = new Map<string, string>();
    let spent = 0;

    for (const model of this.options.models) {
      if (exclude.includes(model)) faults.set(model, 'it may not answer this');
      else if (this.retired.has(model)) faults.set(model, 'retired');
      if (faults.has(model)) continue;

      for (let tries = 1; ; tries++) {
        const request = this.requestFor(model, question);
        this.options.onSend?.(mostInputTokens(request) + request.maxOutputTokens);
        const reply = await this.options.wire(request, signal);
        const reading = readReply(reply, schema);
        const tokens = tokensOf(request, reply);
        spent += tokens.input + tokens.output;
        if ('value' in reading) {
          const answerer = (reply.kind === 'reply' && reply.modelVersion) || model;
          this.options.onCall?.({ model: answerer, outcome: 'answered', tokens });
          if (!exclude.includes(answerer)) return { value: reading.value, model: answerer, tokens: spent };
          faults.set(model, `it was rerouted to ${answerer}, which may not answer this`);
          break;
        }

        const { fault, detail } = reading;
        this.options.onCall?.({ model, outcome: fault, detail, tokens });
        if (fault === 'bad-key')
          throw new NoAnswer(`${this.options.keyName ?? 'GEMINI_API_KEY'} was refused: ${detail}`);
        if (fault === 'retired') this.retired.add(model);
        faults.set(model, `${fault} (${detail})`);

        const pauseMs = (reply.kind === 'error' ? reply.retryAfterMs : undefined) ?? 1000 * tries;
        if (fault !== 'rate-limited' || tries === TRIES_WHEN_LIMITED || pauseMs > LONGEST_PAUSE_MS) break;
        await sleep(pauseMs, undefined, { signal });
      }
    }
    throw new NoAnswer(`No model answered. ${[...faults].map((fault) => fault.join(': ')).join('; ')}.`);
  }

  /** A call is made only if its worst case fits under the cap. */
  private requestFor(model: string, { instructions, input, schema }: Question<unknown>): ModelRequest {
    const request = {
      model,
      instructions,
      input: JSON.stringify(input),
      schema: responseSchemaOf(schema),
    };
    const room = (this.options.tokensLeft?.() ?? Infinity) - mostInputTokens(request);
    if (room < LEAST_OUTPUT_TOKENS) throw new OutOfTokens('Another call could pass the cap on tokens.');
    return { ...request, maxOutputTokens: Math.min(room, MOST_OUTPUT_TOKENS) };
  }
}

/** No token is shorter than a byte. */
function mostInputTokens({ instructions, input, schema }: Omit<ModelRequest, 'maxOutputTokens'>): number {
  return Buffer.byteLength(instructions + input + JSON.stringify(schema));
}

/** A call that may have been billed and does not say how much is counted at its worst. */
function tokensOf(request: ModelRequest, reply: ModelReply): Tokens {
  if (reply.kind === 'error') return { input: 0, output: 0 };
  const counted = reply.kind === 'reply' ? reply.tokens : undefined;
  return counted ?? { input: mostInputTokens(request), output: request.maxOutputTokens };
}
