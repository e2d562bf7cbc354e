import { create } from 'zustand';
import type { AskResponse } from '../../src-main/contract/response.ts';
import { requestedRanking } from '../ranking/store.ts';
import { rememberSearch } from '../search/history.ts';
import { selectPassage } from '../search/selection.ts';
import { useSearch } from '../search/store.ts';
import { api, messageOf } from '../shared/api.ts';

export type Answer =
  /** `text` is as much of a written answer as has arrived. */
  | { state: 'waiting' | 'stopped'; text: string }
  | { state: 'failed'; text: string }
  | { state: 'done'; response: AskResponse };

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
    if (id !== wanted) return;
    useAsk.setState({ answer: { state: 'done', response } });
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

useSearch.subscribe((now, before) => now.query !== before.query && useAsk.getState().answer && closeAnswer());
