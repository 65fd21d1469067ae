import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const completes = (value, finishReason = 'stop') => ({
  body: {
    choices: [
      { message: { role: 'assistant', content: JSON.stringify(value) }, finish_reason: finishReason },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 20 },
  },
});

/** Plays a server of chat completions on loopback. */
export async function loopbackChat(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ path: request.url, authorization: request.headers.authorization, body });
    const reply = respond(body);
    response
      .writeHead(reply.status ?? 200, reply.headers)
      .end(JSON.stringify({ model: body.model, ...reply.body }));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    requests,
    url: `http://127.0.0.1:${server.address().port}/v1`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
