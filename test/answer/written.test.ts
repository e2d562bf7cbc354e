import http from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeAnswer } from '../../src-main/answer/written.ts';
import { mockServer, saying, stream } from './mock-server.ts';

const QUESTION = 'What did the roof repair cost?';
const passages = [
  ['roof.md', 'Dr. Hale repaired the roof in March. His invoice came to 4,200 euros.'],
  ['insurance.md', 'The insurer refunded half, after a surveyor confirmed storm damage.'],
  ['script.md', 'Print the first invoice with `echo items[0]` in the shell.'],
  ['屋根.md', '屋根の修理は三月に終わりました。'],
].map(([name, text], index) => ({ source: index + 1, path: `/notes/${name}`, line: 3, page: null, text }));
const quoted = { kind: 'quoted', answer: 'A quote. [1]', citations: [], passages, notice: null, sources: [] };

async function answerTo(reply, options = {}) {
  const { server } = await mockServer(typeof reply === 'string' ? saying(reply) : reply);
  return writeAnswer(QUESTION, quoted, server, options);
}

describe('a written answer', () => {
  test('is asked for with the question and the numbered passages', async () => {
    const { server, requests } = await mockServer(saying('It cost 4,200 euros [1].'));
    const response = await writeAnswer(QUESTION, quoted, server);
    expect(response).toMatchObject({ kind: 'written', notice: null, citations: [passages[0]] });
    expect(requests[0].body).toMatchObject({ model: 'tiny', stream: true });
    const prompt = requests[0].body.messages.at(-1).content;
    expect(prompt).toContain(`[2] insurance.md\n${passages[1].text}`);
    expect(prompt).toContain(QUESTION);
    expect(prompt).not.toContain('/notes/');
  });

  test.each(['', '/', '/v1/', '/v1/chat/completions'])('reaches a server named with "%s"', async (path) => {
    const { server, requests } = await mockServer(saying('It cost 4,200 euros.'));
    const url = `http://localhost:${new URL(server.url).port}${path}`;
    await writeAnswer(QUESTION, quoted, { ...server, url });
    expect(requests.map(({ url }) => url)).toEqual(['/v1/chat/completions']);
  });

  test('streams each sentence before the server has finished', async () => {
    const firstShown = Promise.withResolvers();
    const pieces = [];
    const reply = async (response) => {
      stream(response, 'It cost 4,200 euros. [1] The insurer');
      await firstShown.promise;
      saying(' refunded half [2].')(response);
    };
    const onText = (text) => firstShown.resolve(pieces.push(text));
    const { answer } = await answerTo(reply, { onText });
    expect(pieces).toEqual(['It cost 4,200 euros. [1]', ' The insurer refunded half. [2]']);
    expect(answer).toBe(pieces.join(''));
  });

  test('is taken from a server that does not stream', async () => {
    const body = JSON.stringify({ choices: [{ message: { content: 'It cost 4200 euros.' } }] });
    expect((await answerTo((response) => response.end(body))).answer).toBe('It cost 4200 euros. [1]');
  });

  test('leaves out passages that would overflow a small context', async () => {
    const { server, requests } = await mockServer(saying('NO_ANSWER'));
    const many = Array.from({ length: 500 }, () => passages[0]);
    await writeAnswer(QUESTION, { ...quoted, passages: many }, server);
    expect(requests[0].body.messages.at(-1).content.length).toBeLessThan(12_000);
  });
});

describe('citations', () => {
  test.each([
    ['a missing one is added', 'The insurer refunded half.', 'The insurer refunded half. [2]'],
    ['a wrong one is corrected', 'The insurer refunded half [1].', 'The insurer refunded half. [2]'],
    ['an invented one is removed', 'It cost 4,200 euros [1][9].', 'It cost 4,200 euros. [1]'],
    [
      'two that hold are kept',
      'Of the 4,200 euros the insurer refunded half [1, 2].',
      'Of the 4,200 euros the insurer refunded half. [2][1]',
    ],
    ['a title ends no sentence', 'It was Dr. Hale [1].', 'It was Dr. Hale. [1]'],
    ['an index in code is none', 'Run `echo items[0]` [3].', 'Run `echo items[0]`. [3]'],
    ['a code block stays whole', '```\necho items[0]\n```', '```\necho items[0]\n```\n[3]'],
    [
      'a list keeps its numbers',
      '1. Storm damage\n2. The invoice',
      '1. Storm damage [2]\n2. The invoice [1]',
    ],
    ['Japanese is checked too', '修理は三月に終わりました。猫が好き。', '修理は三月に終わりました。 [4]'],
    ['each sentence has its own', 'Hale repaired it. In March [1].', 'Hale repaired it. [1] In March. [1]'],
    ['a repeated sentence is dropped', 'Storm damage. Storm damage.', 'Storm damage. [2]'],
  ])('%s', async (_name, reply, expected) => {
    expect((await answerTo(reply)).answer).toBe(expected);
  });

  test.each(['The roof repair cost 5,000 euros [1].', 'The roof has slate tiles from Wales [1].'])(
    'a sentence that no passage bears out is never shown: %s',
    async (invention) => {
      let shown = '';
      const response = await answerTo(`${invention} Storm damage [2].`, {
        onText: (text) => (shown += text),
      });
      expect([shown, response.answer]).toEqual(['Storm damage. [2]', 'Storm damage. [2]']);
      expect(response.notice).toMatch(/Left out a sentence/);
    },
  );
});

test.each([
  '【2】',
  '[Passage 2]',
  '[passages 2 and 1]',
  '(Source 2)',
  '[^2]',
  '【2†source】',
  '［２］',
  '[[2]]',
])('a citation may be written %s', async (marker) => {
  const { answer, notice } = await answerTo(
    `Storm damage ${marker}. The insurer refunded half. ${marker} Yes.`,
  );
  expect([answer, notice]).toEqual(['Storm damage. [2] The insurer refunded half. [2] Yes.', null]);
});

describe('reasoning', () => {
  const THOUGHT = 'Hale repaired the roof in March [1]. Perhaps NO_ANSWER.\n```\nNo. ';

  test.each([
    `<think>${THOUGHT}</think>`,
    `[THINK]${THOUGHT}[/THINK]`,
    `Okay, the roof. ${THOUGHT}</think>`,
    `The passage gives the invoice. ${THOUGHT}</think>`,
    `Der Nutzer fragt nach dem Dach. ${THOUGHT}</think>`,
    `<|channel|>analysis<|message|>${THOUGHT}<|end|><|channel|>final<|message|>`,
  ])('is never shown: %j', async (thought) => {
    let shown = '';
    const { answer, notice } = await answerTo(`${thought}\nStorm damage.`, {
      onText: (text) => (shown += text),
    });
    expect([shown, answer, notice]).toEqual(['Storm damage. [2]', 'Storm damage. [2]', null]);
  });

  test('that read like an answer is still not in the final one', async () => {
    expect((await answerTo(`${THOUGHT}</think>Storm damage.`)).answer).toBe('Storm damage. [2]');
  });

  test('may take any number of tokens', async () => {
    const { server, requests } = await mockServer(
      saying(`<think>${'Hmm. '.repeat(2000)}</think>Storm damage.`),
    );
    expect((await writeAnswer(QUESTION, quoted, server)).answer).toBe('Storm damage. [2]');
    expect(requests[0].body).not.toHaveProperty('max_tokens');
  });
});

describe('an API key', () => {
  test('is sent from the settings, else from the environment, else not at all', async () => {
    const { server, requests } = await mockServer(saying('Storm damage.'));
    await writeAnswer(QUESTION, quoted, server);
    vi.stubEnv('DOWSER_API_KEY', 'from-env');
    onTestFinished(() => void vi.unstubAllEnvs());
    await writeAnswer(QUESTION, quoted, server);
    await writeAnswer(QUESTION, quoted, { ...server, apiKey: 'saved' });
    expect(requests.map(({ key }) => key)).toEqual([undefined, 'Bearer from-env', 'Bearer saved']);
  });

  test.each([401, 400])('is not repeated from a reply of %i', async (status) => {
    const { server } = await mockServer((r) => r.writeHead(status).end('{"error":"bad key sk-123"}'));
    const { notice } = await writeAnswer(QUESTION, quoted, { ...server, apiKey: 'sk-123' });
    expect(notice).toContain(String(status));
    expect(notice).not.toContain('sk-123');
  });
});

describe('the quoted answer comes back, with the reason', () => {
  const patience = { firstWord: 300, nextWord: 300, answer: 1000 };
  const chatter = (response) => {
    const timer = setInterval(() => stream(response, 'and '), 20);
    response.on('close', () => clearInterval(timer));
  };

  test.each([
    ['nothing holds', saying('Penguins cannot fly [1].'), /do not bear out/],
    ['the model finds no answer', saying('NO_ANSWER'), /gave none/],
    ['the model copies the prompt', saying(`[1] roof.md\n${passages[0].text}`), /gave none/],
    ['the reply is cut off', saying('His invoice came to', 'length'), /cut off/],
    [
      'a whole reply was cut off',
      (r) => r.end('{"choices":[{"message":{"content":"Storm"},"finish_reason":"length"}]}'),
      /cut off/,
    ],
    ['the stream just stops', (r) => void (stream(r, 'His invoice came to'), r.end()), /cut off/],
    ['the model only thinks', saying('<think>Storm damage [2]. It'), /gave none/],
    ['the model is unknown', (r) => r.writeHead(404).end('{"error":{"message":"no tiny"}}'), /404, no tiny/],
    ['the server is something else', (r) => r.end('<html>'), /not a chat completion/],
    ['the server never begins', () => {}, /not begun after 0.3 s/],
    ['the server stalls', (r) => stream(r, 'Storm damage. It'), /silent for 0.3 s/],
    ['the server never ends', chatter, /not finished after 1 s/],
    ['the server dies', (r) => r.destroy(), /closed the connection/],
  ])('when %s', async (_name, reply, notice) => {
    expect(await answerTo(reply, { patience })).toEqual({ ...quoted, notice: expect.stringMatching(notice) });
  });

  test('when the server is down', async () => {
    const { server, stop } = await mockServer(saying(''));
    stop();
    expect((await writeAnswer(QUESTION, quoted, server)).notice).toMatch(/not running/);
  });
});

describe('the notes go to the chosen server only', () => {
  test('a redirect is not followed', async () => {
    const other = await mockServer(saying('Storm damage.'));
    const response = await answerTo((r) => r.writeHead(307, { location: other.server.url }).end());
    expect(response.notice).toMatch(/307/);
    expect(other.requests).toEqual([]);
  });

  test('a proxy is not used', async () => {
    const proxy = await mockServer(saying('NO_ANSWER'));
    onTestFinished(http.setGlobalProxyFromEnv({ HTTP_PROXY: new URL(proxy.server.url).origin }));
    expect((await answerTo('Storm damage.')).kind).toBe('written');
    expect(proxy.requests).toEqual([]);
  });

  test('an address off this computer is refused', async () => {
    // With no passages nothing could be sent, even if the check were gone.
    const server = { url: 'http://localhost.invalid/v1', model: 'tiny' };
    await expect(writeAnswer(QUESTION, { ...quoted, passages: [] }, server)).rejects.toMatchObject({
      code: 'invalid-request',
    });
  });
});

test('cancelling rejects, and hangs up so that the model stops', async () => {
  const { server, requests } = await mockServer((response) => stream(response, 'Storm damage. It'));
  const cancel = new AbortController();
  const answer = writeAnswer(QUESTION, quoted, server, {
    signal: cancel.signal,
    onText: () => cancel.abort(),
  });
  await expect(answer).rejects.toMatchObject({ code: 'cancelled' });
  await requests[0].closed;
});
