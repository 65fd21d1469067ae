import { z } from 'zod';
import { chatWire } from './chat-wire';
import { Gemini } from './gemini';
import { completes, loopbackChat } from './testing/loopback-chat';

const QUESTION = { instructions: 'Count.', input: { of: 'sheep' }, schema: z.object({ count: z.int() }) };
const refuses = (status, message, headers) => ({ status, headers, body: { error: { message } } });

let chat;
afterEach(() => chat.close());

async function ask(respond, { path = '', apiKey } = {}) {
  chat = await loopbackChat(respond);
  const wire = chatWire({ url: chat.url + path, apiKey, timeoutMs: 10_000 });
  return new Gemini({ wire, models: ['local'], keyName: 'HELDOUT_MODEL_KEY' }).ask(QUESTION);
}

it.each(['', '/', '/chat/completions'])('asks for a reply that suits the schema, at /v1%s', async (path) => {
  expect(await ask(() => completes({ count: 3 }), { path })).toEqual({
    value: { count: 3 },
    model: 'local',
    tokens: 120,
  });
  expect(chat.requests).toMatchObject([
    {
      path: '/v1/chat/completions',
      authorization: undefined,
      body: {
        messages: [{ role: 'system' }, { role: 'user', content: '{"of":"sheep"}' }],
        response_format: { json_schema: { schema: { required: ['count'] } } },
        max_tokens: 16_384,
      },
    },
  ]);
});

it('gives the limit its newer name to a model that asks for that', async () => {
  const { value } = await ask((body) =>
    body.max_tokens
      ? refuses(400, "Use 'max_completion_tokens' instead.")
      : completes({ count: body.max_completion_tokens }),
  );

  expect(value.count).toBe(16_384);
});

it.each([
  ['cut-off', completes({ count: 3 }, 'length')],
  ['blocked', completes({ count: 3 }, 'content_filter')],
  ['off-schema', completes({ count: 'many' })],
  ['retired', refuses(404, 'model not found')],
  ['rate-limited', refuses(429, 'slow down', { 'retry-after': '0' })],
  ['does not answer with a chat completion', { body: { hello: 'world' } }],
])('has no answer when the reply is %s', async (why, reply) => {
  await expect(ask(() => reply)).rejects.toThrow(why);
});

it('sends the key, and keeps it out of an error that echoes it', async () => {
  await expect(ask(() => refuses(401, 'Wrong: s3cret'), { apiKey: 's3cret' })).rejects.toThrow(
    'HELDOUT_MODEL_KEY was refused: Wrong: …',
  );
  expect(chat.requests[0].authorization).toBe('Bearer s3cret');
});
