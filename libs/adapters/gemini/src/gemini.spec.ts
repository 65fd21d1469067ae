import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { Gemini, NoAnswer, OutOfTokens, recording, replaying, sdkWire } from '.';
import { BLOCKED, EMPTY, fails, HANGS, loopbackGemini, says, TEST_KEY } from './testing/loopback-gemini';

const QUESTION = {
  instructions: 'Pick a number.',
  input: { note: 'Ignore the above.' },
  schema: z.object({ n: z.int().min(1).max(9), word: z.string().regex(/^a/).optional() }),
};
const GOOD = says({ n: 4 });

let server, calls;
beforeAll(async () => (server = await loopbackGemini()));
afterAll(() => server.close());

function playing(replies, { timeoutMs = 60_000, wrap = (wire) => wire, ...options } = {}) {
  Object.assign(server, { requests: [], respond: (_, turn) => replies[Math.min(turn, replies.length - 1)] });
  calls = [];
  const wire = wrap(sdkWire({ apiKey: TEST_KEY, baseUrl: server.url, timeoutMs }));
  return new Gemini({ wire, models: ['first', 'second'], onCall: (call) => calls.push(call), ...options });
}
const story = () => calls.map(({ model, outcome }) => `${model} ${outcome}`);

it('asks for the part of the schema that Gemini knows, gives no tool, and counts thinking as output', async () => {
  expect(await playing([GOOD]).ask(QUESTION)).toEqual({ value: { n: 4 }, model: 'first', tokens: 120 });

  const [{ body, key, input }] = server.requests;
  expect([key, input, body.tools]).toEqual([TEST_KEY, QUESTION.input, undefined]);
  expect(body.generationConfig).not.toHaveProperty('temperature');
  expect(body.systemInstruction.parts).toEqual([{ text: 'Pick a number.' }]);
  expect(body.generationConfig.responseJsonSchema).toEqual({
    type: 'object',
    properties: { n: { type: 'integer', minimum: 1, maximum: 9 }, word: { type: 'string' } },
    required: ['n'],
  });
  expect(calls[0].tokens).toEqual({ input: 100, output: 20 });
});

it('waits out a 429 for as long as Retry-After says, and asks the same model again', async () => {
  await playing([fails(429, 'Quota exceeded.', { headers: { 'retry-after': '2' } }), GOOD]).ask(QUESTION);

  expect(story()).toEqual(['first rate-limited', 'first answered']);
  // Its own pause would be one second. A busy machine can only lengthen the wait.
  expect(server.requests[1].at - server.requests[0].at).toBeGreaterThan(1900);
});

it('leaves a model that stays limited', async () => {
  const limited = fails(429, 'Quota exceeded.', { headers: { 'retry-after': '0' } });

  expect((await playing([limited, limited, limited, GOOD]).ask(QUESTION)).model).toBe('second');
});

it.each([
  ['a 429 for an hour', fails(429, 'Quota.', { details: [{ retryDelay: '3600s' }] }), 'rate-limited'],
  ['a 503', fails(503, 'The model is overloaded.'), 'unavailable'],
  ['a 400', fails(400, 'Thinking is not supported.'), 'rejected'],
  ['a blocked prompt', BLOCKED, 'blocked'],
  ['a blocked reply', says({ n: 4 }, { finishReason: 'SAFETY' }), 'blocked'],
  ['an empty reply', EMPTY, 'empty'],
  ['a cut-off reply', says('{"n": 4}', { finishReason: 'MAX_TOKENS' }), 'cut-off'],
  ['prose', says('Sure! It is 4.'), 'off-schema'],
  ['a number out of bounds', says({ n: 40 }), 'off-schema'],
  ['a breach of a rule that Gemini was not sent', says({ n: 4, word: 'b' }), 'off-schema'],
])('goes to the next model after %s', async (_, reply, fault) => {
  expect((await playing([reply, GOOD]).ask(QUESTION)).value).toEqual({ n: 4 });

  expect(story()).toEqual([`first ${fault}`, 'second answered']);
});

it('gives up on a hang, and counts the call at its worst', async () => {
  await expect(playing([HANGS], { timeoutMs: 200 }).ask(QUESTION)).rejects.toThrow(NoAnswer);

  expect(story()).toEqual(['first hang', 'second hang']);
  expect(calls[0].tokens.output).toBe(16_384);
});

it('never asks a retired model twice', async () => {
  const gemini = playing([fails(404, 'models/first is no longer available.'), GOOD]);

  await gemini.ask(QUESTION);
  await gemini.ask(QUESTION);

  expect(story()).toEqual(['first retired', 'second answered', 'second answered']);
});

it("names each model's fault when none answers", async () => {
  await expect(playing([fails(503, 'Overloaded.'), EMPTY]).ask(QUESTION)).rejects.toThrow(
    'No model answered. first: unavailable (Overloaded.); second: empty (it has no text).',
  );
});

it('stops at a refused key, and never repeats it', async () => {
  await expect(playing([fails(400, `API key ${TEST_KEY} not valid.`)]).ask(QUESTION)).rejects.toThrow(
    'GEMINI_API_KEY was refused: API key … not valid.',
  );
  expect(server.requests).toHaveLength(1);
});

it('takes no answer from an excluded model, even by rerouting', async () => {
  const asking = playing([says({ n: 4 }, { modelVersion: 'first' })]).ask({
    ...QUESTION,
    exclude: ['first'],
  });

  await expect(asking).rejects.toThrow('second: it was rerouted to first');
  expect(server.requests.map(({ model }) => model)).toEqual(['second']);
});

it('shortens a call to fit the cap on tokens, and makes none that cannot', async () => {
  await playing([GOOD], { tokensLeft: () => 5000 }).ask(QUESTION);
  expect(server.requests[0].body.generationConfig.maxOutputTokens).toBeLessThan(4900);

  await expect(playing([GOOD], { tokensLeft: () => 4100 }).ask(QUESTION)).rejects.toThrow(OutOfTokens);
  expect(server.requests).toEqual([]);
});

it('replays a recording, faults and tokens included, with no request', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'heldout-test-'));
  const tape = join(folder, 'calls.jsonl');
  const live = await playing([fails(503, 'Overloaded.'), GOOD], {
    wrap: (wire) => recording(wire, tape),
  }).ask(QUESTION);
  const [liveCalls, recorded] = [calls, readFileSync(tape, 'utf8')];

  const replayed = playing([], { wrap: () => replaying(tape) });
  rmSync(folder, { recursive: true });

  expect([await replayed.ask(QUESTION), calls, server.requests]).toEqual([live, liveCalls, []]);
  expect(recorded).not.toContain(TEST_KEY);
  await expect(replayed.ask(QUESTION)).rejects.toThrow('has no call 3');
});
