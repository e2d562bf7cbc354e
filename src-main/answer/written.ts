import { DowserError } from '../contract/errors.ts';
import type { AskResponse } from '../contract/answer.ts';
import type { HitRef } from '../contract/response.ts';
import { type AnswerServer, AnswerServerSchema } from '../contract/answer-server.ts';
import { validate } from '../contract/validate.ts';
import { type ChatMessage, streamChat } from './chat.ts';
import { Draft } from './draft.ts';
import { buildMessages, passagesThatFit } from './prompt.ts';
import { REASONING } from './reasoning.ts';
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
  const instead = (why: string): AskResponse<H> => ({
    ...quoted,
    notice: `No written answer: ${why}. ${quoted.notice ?? ''}`.trim(),
  });
  // A model may repeat either claim, and the check would bear it out.
  if (quoted.disagree) return instead('the notes disagree');

  const passages = passagesThatFit(quoted.passages, quoted.citations);
  let draft = new Draft(question, passages, options.onText);
  try {
    for await (const sentence of sentences(timedReply(server, buildMessages(question, passages), options))) {
      if (REASONING.end.test(sentence)) draft = draft.afterReasoning();
      else if (!draft.add(sentence)) break;
    }
  } catch (error) {
    if (options.signal?.aborted) throw new DowserError('cancelled', 'The answer was cancelled.');
    return instead(`the server at ${host} failed (${whyItFailed(error as NodeJS.ErrnoException)})`);
  }

  const { answer, cited, refused } = draft.finish();
  if (cited.length === 0) {
    return instead(refused ? 'the notes do not bear out what the model wrote' : 'the model gave none');
  }
  const leftOut = `Left out ${refused === 1 ? 'a sentence' : `${refused} sentences`} that the notes do not bear out.`;
  return {
    ...quoted,
    kind: 'written',
    answer,
    citations: cited.map((passage) => ({ ...passage, ranges: [] })),
    closestOnly: false,
    notice: refused > 0 ? leftOut : null,
  };
}
