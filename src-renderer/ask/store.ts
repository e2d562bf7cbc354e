import { create } from 'zustand';
import type { AskResponse } from '../../src-main/contract/answer.ts';
import { useLibrary } from '../library/store.ts';
import { requestedRanking } from '../ranking/store.ts';
import { rememberSearch } from '../search/history.ts';
import { selectPassage } from '../search/selection.ts';
import { useSearch } from '../search/store.ts';
import { api, messageOf } from '../shared/api.ts';

export type Answer =
  /** `text` is as much of a written answer as has arrived. */
  | { state: 'waiting' | 'stopped'; text: string }
  | { state: 'failed'; text: string }
  | { state: 'done'; response: AskResponse; cited: string };

export const useAsk = create<{ answer: Answer | null }>(() => ({ answer: null }));

/** Names the question whose answer is wanted; anything that arrives for another is dropped. */
let wanted = 0;

window.dowser.on('answerText', ({ id, text }) => {
  const { answer } = useAsk.getState();
  if (id === wanted && answer?.state === 'waiting')
    useAsk.setState({ answer: { ...answer, text: answer.text + text } });
});

export async function ask(): Promise<void> {
  const { query, correct } = useSearch.getState();
  if (query.trim() === '') return;
  const id = ++wanted;
  rememberSearch();
  useAsk.setState({ answer: { state: 'waiting', text: '' } });
  try {
    const response = await api.ask(id, { query, correct, ...requestedRanking() });
    const cited = await readCited(response);
    if (id !== wanted) return;
    useAsk.setState({ answer: { state: 'done', response, cited } });
    if (response.citations.length > 0) selectPassage(response.citations[0]);
  } catch (error) {
    if (id === wanted) useAsk.setState({ answer: { state: 'failed', text: messageOf(error) } });
  }
}

export function stopAnswer(): void {
  const { answer } = useAsk.getState();
  if (answer?.state !== 'waiting') return;
  wanted++;
  void api.cancelAsk();
  useAsk.setState({ answer: { state: 'stopped', text: answer.text } });
}

export function closeAnswer(): void {
  stopAnswer();
  useAsk.setState({ answer: null });
}

/** The text of the cited notes, to tell later whether they have changed. */
function readCited({ citations }: AskResponse): Promise<string> {
  const texts = citations.map(({ path, part, line }) =>
    api.preview(path, line, part).then(
      ({ text }) => text,
      () => null,
    ),
  );
  return Promise.all(texts).then(JSON.stringify);
}

// An answer must not outlive what it quotes.
useLibrary.subscribe(async (now, before) => {
  const { answer } = useAsk.getState();
  if (now.textRevision === before.textRevision || answer?.state !== 'done') return;
  const hasChanged = answer.cited !== (await readCited(answer.response));
  if (hasChanged && useAsk.getState().answer === answer) closeAnswer();
});

useSearch.subscribe((now, before) => now.query !== before.query && useAsk.getState().answer && closeAnswer());
