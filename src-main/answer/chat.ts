import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import * as v from 'valibot';
import type { AnswerServer } from '../contract/answer-server.ts';

export interface ChatMessage {
  role: 'system' | 'user';
  content: string;
}

const MAX_REPLY_CHARACTERS = 4_000_000;
const CUT_SHORT = new Set(['length', 'max_tokens', 'model_length', 'content_filter', 'abort', 'error']);
const CUT_OFF = 'its reply was cut off';

const Content = v.nullish(v.object({ content: v.nullish(v.string()) }));
const ReplySchema = v.object({
  choices: v.optional(
    v.array(v.object({ delta: Content, message: Content, finish_reason: v.nullish(v.string()) })),
    [],
  ),
  error: v.nullish(v.union([v.string(), v.object({ message: v.string() })])),
});

/** The only name allowed is localhost, and no hosts file or resolver gets to say where that is. */
const loopback: LookupFunction = (_name, options, done) => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  done(null, options.all ? addresses : '127.0.0.1', 4);
};

/** Takes the server's bare address, its API base, or the endpoint itself. */
function endpoint(address: string): URL {
  const url = new URL(address);
  const base = url.pathname.replace(/(\/chat\/completions)?\/*$/, '');
  url.pathname = `${base || '/v1'}/chat/completions`;
  return url;
}

// Not fetch: node:http with an agent of its own follows no redirect and knows no proxy.
function post(
  url: URL,
  key: string | undefined,
  body: unknown,
  signal: AbortSignal,
): Promise<http.IncomingMessage> {
  const { request, Agent } = url.protocol === 'https:' ? https : http;
  const headers = {
    'content-type': 'application/json',
    accept: 'text/event-stream',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers, agent: new Agent(), lookup: loopback, signal }, resolve)
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

function parseReply(json: string): v.InferOutput<typeof ReplySchema> | null {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), ReplySchema), json);
  return result.success ? result.output : null;
}

function complaint(json: string): string | undefined {
  const error = parseReply(json)?.error;
  return (typeof error === 'string' ? error : error?.message)?.slice(0, 200);
}

function readPiece(json: string): { content: string; isLast: boolean } {
  const reply = parseReply(json);
  if (!reply) throw new Error('its reply is not a chat completion');
  if (reply.error) throw new Error(complaint(json));
  const [choice] = reply.choices;
  if (CUT_SHORT.has(choice?.finish_reason ?? '')) throw new Error(CUT_OFF);
  return {
    content: (choice?.delta ?? choice?.message)?.content ?? '',
    isLast: Boolean(choice?.finish_reason),
  };
}

async function* bounded(response: http.IncomingMessage): AsyncGenerator<string> {
  let characters = 0;
  for await (const chunk of response.setEncoding('utf8')) {
    if ((characters += chunk.length) > MAX_REPLY_CHARACTERS) throw new Error('its reply is too long');
    yield chunk;
  }
}

/** The reply of an OpenAI-compatible server, piece by piece. A piece is empty while the model reasons. */
export async function* streamChat(
  server: AnswerServer,
  messages: ChatMessage[],
  signal: AbortSignal,
): AsyncGenerator<string> {
  // No limit on tokens is set, since a reasoning model would spend them on thought. The caller limits the time.
  const body = { model: server.model, messages, stream: true, temperature: 0 };
  const key = server.apiKey ?? process.env.DOWSER_API_KEY?.trim();
  const response = await post(endpoint(server.url), key, body, signal);
  const { statusCode } = response;
  // What a server says of a key may repeat it.
  if (statusCode === 401 || statusCode === 403) {
    response.destroy();
    throw new Error(`it replied ${statusCode}: ${key ? 'it refused the API key' : 'it wants an API key'}`);
  }
  if (statusCode !== 200) {
    const reply = await readText(bounded(response));
    const detail = complaint(key ? reply.replaceAll(key, '…') : reply) ?? response.statusMessage;
    throw new Error(`it replied ${statusCode}, ${detail}`);
  }
  if (!response.headers['content-type']?.includes('text/event-stream')) {
    yield readPiece(await readText(bounded(response))).content;
    return;
  }
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  for await (const chunk of bounded(response)) {
    parser.feed(chunk);
    for (const data of events.splice(0)) {
      if (data === '[DONE]') return;
      const { content, isLast } = readPiece(data);
      yield content;
      if (isLast) return;
    }
  }
  throw new Error(CUT_OFF);
}
