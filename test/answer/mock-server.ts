import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Writes text as llama-server streams it: an opening event, then a few characters an event. */
export function stream(response, text) {
  const event = (delta) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`);
  if (!response.headersSent) {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    event({ role: 'assistant', content: null });
  }
  for (const content of text.match(/.{1,3}/gsu) ?? []) event({ content });
}

export const saying =
  (text, finish_reason = 'stop') =>
  (response) => {
    stream(response, text);
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: {}, finish_reason }] })}\n\n`);
    response.end('data: [DONE]\n\n');
  };

/** A chat server on loopback that lasts for one test. */
export async function mockServer(reply) {
  const requests = [];
  const http = createServer(async (request, response) => {
    requests.push({
      url: request.url,
      key: request.headers.authorization,
      body: await json(request),
      closed: once(response, 'close'),
    });
    reply(response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const stop = () => http.close().closeAllConnections();
  onTestFinished(stop);
  return { server: { url: `http://127.0.0.1:${http.address().port}/v1`, model: 'tiny' }, requests, stop };
}
