import { ApiError, type GenerateContentResponse, GoogleGenAI } from '@google/genai';
import { codeOf, messageOf } from '@heldout/platform';
import { z } from 'zod';

export interface ModelRequest {
  model: string;
  instructions: string;
  input: string;
  schema: unknown;
  maxOutputTokens: number;
}

export const Tokens = z.object({ input: z.int().min(0), output: z.int().min(0) });
export type Tokens = z.infer<typeof Tokens>;

export const ModelReply = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('reply'),
    text: z.string().optional(),
    finishReason: z.string().optional(),
    blockReason: z.string().optional(),
    modelVersion: z.string().optional(),
    tokens: Tokens.optional(),
  }),
  z.object({
    kind: z.literal('error'),
    status: z.int().optional(),
    message: z.string(),
    retryAfterMs: z.number().optional(),
  }),
  z.object({ kind: z.literal('hang') }),
]);
export type ModelReply = z.infer<typeof ModelReply>;

/** One call, with no retry. A fault of the model or the network is a reply, so that it can be recorded. */
export type Wire = (request: ModelRequest, signal?: AbortSignal) => Promise<ModelReply>;

export interface SdkOptions {
  apiKey: string;
  baseUrl?: string;
  timeoutMs: number;
}

export function sdkWire({ apiKey, baseUrl, timeoutMs }: SdkOptions): Wire {
  return async ({ model, instructions, input, schema, maxOutputTokens }, signal) => {
    const late = AbortSignal.timeout(timeoutMs);
    // The SDK's errors drop the headers, so `Retry-After` is caught on its way in.
    const seen: { retryAfter?: string | null } = {};
    const watchedFetch: typeof fetch = async (...request) => {
      const response = await fetch(...request);
      seen.retryAfter = response.headers.get('retry-after');
      return response;
    };
    const { models } = new GoogleGenAI({
      apiKey,
      vertexai: false,
      httpOptions: { baseUrl, fetch: watchedFetch },
    });
    try {
      const config = {
        systemInstruction: instructions,
        maxOutputTokens,
        responseMimeType: 'application/json',
        responseJsonSchema: schema,
        abortSignal: signal ? AbortSignal.any([late, signal]) : late,
      };
      return replyOf(await models.generateContent({ model, contents: input, config }));
    } catch (error) {
      signal?.throwIfAborted();
      if (late.aborted) return { kind: 'hang' };
      // A proxy may echo the key, and this message can reach a ledger.
      const message = explain(error).replaceAll(apiKey, '…').slice(0, 300);
      const status = error instanceof ApiError ? error.status : undefined;
      return {
        kind: 'error',
        status,
        message,
        retryAfterMs: pauseAskedFor(seen.retryAfter, messageOf(error)),
      };
    }
  };
}

function replyOf({
  candidates,
  promptFeedback,
  usageMetadata: usage,
  modelVersion,
}: GenerateContentResponse): ModelReply {
  const [{ content, finishReason } = {}] = candidates ?? [];
  return {
    kind: 'reply',
    text: content?.parts?.map(({ text, thought }) => (thought ? '' : (text ?? ''))).join(''),
    finishReason,
    blockReason: promptFeedback?.blockReason,
    modelVersion,
    // Thinking is billed as output.
    tokens: usage && {
      input: usage.promptTokenCount ?? 0,
      output: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
    },
  };
}

function explain(error: unknown): string {
  const message = messageOf(error);
  if (!(error instanceof ApiError)) return codeOf((error as Error).cause) ?? message;
  return /"message":\s*"((?:[^"\\]|\\.)*)"/.exec(message)?.[1] ?? message;
}

/** The header holds seconds or a date. Google also puts a `retryDelay` in the body. */
export function pauseAskedFor(header: string | null | undefined, body: string): number | undefined {
  const asked = header ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? '';
  const pauseMs = /^[\d.]+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now();
  return Number.isNaN(pauseMs) ? undefined : Math.max(pauseMs, 0);
}
