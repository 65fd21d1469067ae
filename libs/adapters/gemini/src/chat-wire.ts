import { codeOf } from '@heldout/platform';
import { z } from 'zod';
import { type ModelReply, type ModelRequest, pauseAskedFor, type Wire } from './wire';

export interface ChatOptions {
  /** What comes before `/chat/completions`. */
  url: string;
  apiKey?: string;
  timeoutMs: number;
}

const Completion = z.object({
  model: z.string().nullish(),
  choices: z.array(
    z.object({
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
      finish_reason: z.string().nullish(),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) })
    .nullish()
    .catch(null),
});

const FINISH_REASONS: Partial<Record<string, string>> = { length: 'MAX_TOKENS', content_filter: 'SAFETY' };

/** Any server that speaks OpenAI's chat completions, such as Ollama, vLLM or llama.cpp. */
export function chatWire({ url, apiKey, timeoutMs }: ChatOptions): Wire {
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(\/chat\/completions)?\/*$/, '/chat/completions');
  // Local servers heed only the old name, and OpenAI's reasoning models take only the new one.
  let limitField = 'max_tokens';

  async function post(request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const sentField = limitField;
    const response = await fetch(address, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify({ ...bodyOf(request), [sentField]: request.maxOutputTokens }),
      signal,
    });
    const text = await response.text();
    if (response.ok) return replyOf(text);
    if (response.status === 400 && sentField === 'max_tokens' && text.includes('max_completion_tokens')) {
      limitField = 'max_completion_tokens';
      return post(request, signal);
    }
    const message =
      /"(?:message|error)":\s*"((?:[^"\\]|\\.)*)"/.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') ??
      `HTTP ${response.status} from ${address.pathname}${response.status === 404 ? '; most such addresses end in /v1' : ''}`;
    return {
      kind: 'error',
      status: response.status,
      // A proxy may echo the key, and this message can reach a ledger.
      message: (apiKey ? message.replaceAll(apiKey, '…') : message).slice(0, 300),
      retryAfterMs: pauseAskedFor(response.headers.get('retry-after'), ''),
    };
  }

  return async (request, signal) => {
    const late = AbortSignal.timeout(timeoutMs);
    try {
      return await post(request, signal ? AbortSignal.any([late, signal]) : late);
    } catch (error) {
      signal?.throwIfAborted();
      if (late.aborted) return { kind: 'hang' };
      return {
        kind: 'error',
        message: `HELDOUT_MODEL_URL gave ${codeOf((error as Error).cause) ?? 'no reply'}`,
      };
    }
  };
}

const bodyOf = ({ model, instructions, input, schema }: ModelRequest) => ({
  model,
  messages: [
    // Some servers only constrain the reply by the schema, and never show it to the model.
    {
      role: 'system',
      content: `${instructions}\n\nReply with JSON that suits this schema: ${JSON.stringify(schema)}`,
    },
    { role: 'user', content: input },
  ],
  response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } },
});

function replyOf(text: string): ModelReply {
  let completion: z.infer<typeof Completion>;
  try {
    completion = Completion.parse(JSON.parse(text));
  } catch {
    return { kind: 'error', status: 400, message: 'the address does not answer with a chat completion' };
  }
  const { model, choices, usage } = completion;
  return {
    kind: 'reply',
    text: choices[0]?.message.content ?? undefined,
    finishReason: FINISH_REASONS[choices[0]?.finish_reason ?? ''],
    blockReason: choices[0]?.message.refusal ? 'it refused' : undefined,
    modelVersion: model ?? undefined,
    tokens: usage ? { input: usage.prompt_tokens, output: usage.completion_tokens } : undefined,
  };
}
