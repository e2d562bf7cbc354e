import { create } from 'zustand';
import type { TextSearch } from '../../src-main/contract/desktop.ts';
import { LIMITS } from '../../src-main/contract/limits.ts';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import type { Hit, SearchResponse } from '../../src-main/contract/response.ts';
import { useLibrary } from '../library/store.ts';
import { requestedRanking, useRanking } from '../ranking/store.ts';
import { api, messageOf } from '../shared/api.ts';
import { noteKey } from '../shared/notes.ts';
import { oneAtATime } from '../shared/pacing.ts';

const FIRST_HITS = 20;
const EXPANDED_PASSAGES = 6;

/** A filter that every note passes lists them all, newest first. */
const NEWEST_NOTES: TextSearch = { query: 'after:0001', mode: 'fts' };

export interface Shown {
  query: string;
  /** The field was empty, so these are the newest notes and not matches. */
  browsing: boolean;
  /** There may be more hits than were asked for. */
  cut: boolean;
  /** The notes whose further passages are open. */
  expanded: string[];
  response: SearchResponse;
}

interface Search {
  query: string;
  correct: boolean;
  limit: number;
  expanded: string[];
  /** The last good reply, which stays on screen while the next is on its way. */
  shown: Shown | null;
  error: string | null;
  /** What is shown does not yet answer the query and the ranking as they now are. */
  busy: boolean;
}

export const useSearch = create<Search>(() => ({
  query: '',
  correct: true,
  limit: FIRST_HITS,
  expanded: [],
  shown: null,
  error: null,
  busy: true,
}));

const NO_HITS: Hit[] = [];
export const hitsOf = ({ shown }: Search): Hit[] => shown?.response.hits ?? NO_HITS;

let pending = Promise.resolve();
let asked = 0;

const run = oneAtATime(async () => {
  const { query, correct, limit, expanded } = useSearch.getState();
  const mine = asked;
  const browsing = query.trim() === '';
  const request = browsing ? NEWEST_NOTES : { query, correct, explain: true, ...requestedRanking() };
  try {
    const response = await api.search({
      ...request,
      limit,
      passages: expanded.length ? EXPANDED_PASSAGES : 1,
    });
    const cut = response.hits.length === limit && limit < LIMITS.hits;
    useSearch.setState({
      shown: { query, browsing, cut, expanded, response },
      error: null,
      busy: mine !== asked,
    });
  } catch (error) {
    useSearch.setState({ error: messageOf(error), busy: mine !== asked });
  }
});

function search(change: Partial<Search> = {}): void {
  asked++;
  useSearch.setState({ ...change, busy: true });
  pending = run();
}

/** Resolves when the results on screen are those of the text in the field. */
export function searchSettled(): Promise<void> {
  return pending;
}

export function setQuery(query: string): void {
  search({ query, correct: true, limit: FIRST_HITS, expanded: [] });
}

export function setCorrecting(correct: boolean): void {
  search({ correct });
}

export function showMore(): void {
  const { shown, limit } = useSearch.getState();
  if (shown?.cut && shown.response.hits.length === limit) search({ limit: Math.min(limit * 3, LIMITS.hits) });
}

export function togglePassages(note: NoteAddress): void {
  const key = noteKey(note);
  const { expanded } = useSearch.getState();
  search({
    expanded: expanded.includes(key) ? expanded.filter((open) => open !== key) : [...expanded, key],
  });
}

/** The query with its corrections made: the words that were really searched for. */
export function searchedText({ query, response }: Shown): string {
  const corrected = new Map(response.corrections.map(({ from, to }) => [from.toLowerCase(), to]));
  return query.replace(/[\p{L}\p{M}\p{N}]+/gu, (word) => corrected.get(word.toLowerCase()) ?? word);
}

export function followSearch(): void {
  useRanking.subscribe((now, before) => {
    if (now.mode !== before.mode || now.weights !== before.weights) search();
  });
  useLibrary.subscribe((now, before) => now.revision !== before.revision && search());
  search();
}
