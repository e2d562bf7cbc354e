import { DowserError } from '../contract/errors.ts';
import type { AskResponse, Excerpt } from '../contract/answer.ts';
import type { HitRef } from '../contract/response.ts';
import { type AnswerServer, AnswerServerSchema } from '../contract/answer-server.ts';
import { validate } from '../contract/validate.ts';
import { type ChatMessage, streamChat } from './chat.ts';
import { citationChecker } from './citations.ts';
import { buildMessages, isEcho, NO_ANSWER, passagesThatFit } from './prompt.ts';
import { sentences } from './sentences.ts';

/** How long the server may take, in milliseconds. The first word may wait for the model to load. */
const PATIENCE = { firstWord: 45_000, nextWord: 15_000, answer: 180_000 };

export interface WriteOptions {
  /** Receives each sentence once it has been checked, so nothing is shown and then taken back. */
  onText?: (text: string) => void;
  signal?: AbortSignal;
  patience?: typeof PATIENCE;
}

async function* timedReply(
  server: AnswerServer,
  messages: ChatMessage[],
  { signal, patience = PATIENCE }: WriteOptions,
): AsyncGenerator<string> {
  const late = new AbortController();
  const allow = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(() => late.abort(new Error(`${what} ${ms / 1000} s`)), ms);
  const whole = allow(patience.answer, 'it had not finished after');
  let silence = allow(patience.firstWord, 'it had not begun after');
  try {
    const either = AbortSignal.any(signal ? [signal, late.signal] : [late.signal]);
    for await (const piece of streamChat(server, messages, either)) {
      // Some servers send an empty opening piece before they have read the prompt.
      clearTimeout(silence);
      silence = allow(piece ? patience.nextWord : patience.firstWord, 'it fell silent for');
      yield piece;
    }
  } catch (error) {
    throw late.signal.aborted ? late.signal.reason : error;
  } finally {
    clearTimeout(whole);
    clearTimeout(silence);
  }
}

function whyItFailed(error: NodeJS.ErrnoException): string {
  if (error.code === 'ECONNREFUSED') return 'it is not running';
  return error.code === 'ECONNRESET' ? 'it closed the connection' : error.message || String(error.code);
}

/**
 * Has a local language model answer from the passages behind a quoted answer.
 * Whatever goes wrong with the server, the quoted answer comes back with a notice.
 */
export async function writeAnswer<H extends HitRef>(
  question: string,
  quoted: AskResponse<H>,
  server: AnswerServer,
  options: WriteOptions = {},
): Promise<AskResponse<H>> {
  const { host } = new URL(validate(AnswerServerSchema, server, 'the answer server').url);
  const instead = (why: string): AskResponse<H> => ({ ...quoted, notice: `No written answer: ${why}.` });
  if (quoted.passages.length === 0) {
    return quoted.kind === 'none' ? quoted : instead('references alone hold no text to write from');
  }

  const passages = passagesThatFit(quoted.passages);
  const check = citationChecker(question, passages);
  const citations = new Set<Excerpt>();
  let answer = '';
  let shown = 0;
  let refused = 0;
  try {
    for await (const sentence of sentences(timedReply(server, buildMessages(question, passages), options))) {
      if (sentence.includes(NO_ANSWER) || isEcho(sentence, passages)) break;
      const checked = check(sentence);
      if (!checked) refused++;
      // Small models get stuck on one sentence.
      if (!checked || (checked.cited.length > 0 && answer.includes(checked.text.trim()))) continue;
      answer += checked.text;
      for (const passage of checked.cited) citations.add(passage);
      if (citations.size === 0) continue;
      const upTo = answer.trimEnd().length;
      options.onText?.(answer.slice(shown, upTo));
      shown = upTo;
    }
  } catch (error) {
    if (options.signal?.aborted) throw new DowserError('cancelled', 'The answer was cancelled.');
    return instead(`the server at ${host} failed (${whyItFailed(error as NodeJS.ErrnoException)})`);
  }

  if (citations.size === 0) {
    return instead(refused ? 'the notes do not bear out what the model wrote' : 'the model gave none');
  }
  const leftOut = `Left out ${refused === 1 ? 'a sentence' : `${refused} sentences`} that the notes do not bear out.`;
  return {
    ...quoted,
    kind: 'written',
    answer: answer.trimEnd(),
    citations: [...citations],
    notice: refused > 0 ? leftOut : null,
  };
}
