import { create } from 'zustand';
import type { TextSearch } from '../../src-main/contract/desktop.ts';
import { LIMITS } from '../../src-main/contract/limits.ts';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import type { Sort } from '../../src-main/contract/request.ts';
import type { Hit, SearchResponse } from '../../src-main/contract/response.ts';
import { useLibrary } from '../library/store.ts';
import { requestedRanking, useRanking } from '../ranking/store.ts';
import { api, messageOf } from '../shared/api.ts';
import { noteKey } from '../shared/notes.ts';
import { oneAtATime, sleep } from '../shared/pacing.ts';

const FIRST_HITS = 20;
const FURTHER_HITS = 60;
const EXPANDED_PASSAGES = 6;

/** The careful search is slow, so it waits for a pause in the typing. */
const RERANK_PAUSE_MS = 250;

/** A filter that every note passes lists them all, newest first. */
const NEWEST_NOTES: TextSearch = { query: 'after:0001', mode: 'fts' };

export interface Shown {
  query: string;
  /** The field was empty, so these are the newest notes and not matches. */
  browsing: boolean;
  request: TextSearch;
  /** How many hits were asked for, and whether more follow them. */
  wanted: number;
  more: boolean;
  /** The library's revision when they were found. */
  revision: number;
  /** The notes whose further passages are open. */
  expanded: string[];
  response: SearchResponse;
}

interface Search {
  query: string;
  correct: boolean;
  /** Words of the query that the user does not want read as a date. */
  notADate: string | null;
  sort: Sort | null;
  wanted: number;
  expanded: string[];
  /** The last good reply, which stays on screen while the next is on its way. */
  shown: Shown | null;
  error: string | null;
  /** What is shown does not yet answer the query and the ranking as they now are. */
  busy: boolean;
  /** What is shown is the quick answer, and the careful one is to follow. */
  reranking: boolean;
}

export const useSearch = create<Search>(() => ({
  query: '',
  correct: true,
  notADate: null,
  sort: null,
  wanted: FIRST_HITS,
  expanded: [],
  shown: null,
  error: null,
  busy: true,
  reranking: false,
}));

const NO_HITS: Hit[] = [];
export const hitsOf = ({ shown }: Search): Hit[] => shown?.response.hits ?? NO_HITS;

/** The query with all that the user has set for it. */
function currentRequest(): TextSearch {
  const { query, correct, notADate, sort } = useSearch.getState();
  if (query.trim() === '') return { ...NEWEST_NOTES, ...(sort && { sort }) };
  const order = sort ? { sort } : { rerank: useRanking.getState().rerank };
  return { query, correct, dates: notADate === null, ...requestedRanking(), ...order };
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** When only more of the same list is wanted, just those hits are fetched. */
async function fetchShown(request: TextSearch): Promise<Shown> {
  const { query, wanted, expanded, shown } = useSearch.getState();
  const { revision } = useLibrary.getState();
  const continues =
    shown &&
    shown.wanted < wanted &&
    same([shown.request, shown.revision, shown.expanded], [request, revision, expanded]);
  const hits = new Map(continues ? shown.response.hits.map((hit) => [noteKey(hit), hit]) : []);
  const passages = expanded.length > 0 ? EXPANDED_PASSAGES : 1;
  for (let offset = continues ? shown.wanted : 0; ;) {
    const limit = Math.min(wanted - offset, LIMITS.hits);
    const response = await api.search({ ...request, explain: true, offset, limit, passages });
    // A note that was edited meanwhile may be on two pages.
    for (const hit of response.hits) hits.set(noteKey(hit), hit);
    offset += limit;
    const more = response.hits.length === limit && (response.totalIsLowerBound || offset < response.total);
    if (more && offset < wanted) continue;
    const browsing = query.trim() === '';
    return {
      query,
      browsing,
      request,
      wanted,
      more,
      revision,
      expanded,
      response: { ...response, hits: [...hits.values()] },
    };
  }
}

let pending = Promise.resolve();
let asked = 0;

const rerank = oneAtATime(async () => {
  const mine = asked;
  await sleep(RERANK_PAUSE_MS);
  if (mine !== asked) return;
  const outcome = await fetchShown(currentRequest()).then(
    (shown) => ({ shown }),
    (error) => ({ error: messageOf(error) }),
  );
  if (mine === asked) useSearch.setState({ ...outcome, reranking: false });
});

/** After a start or a rest the model takes a moment to load, and meanwhile the words alone give results. */
let meaningIsLoaded = false;
let loadingMeaning: Promise<void> | undefined;

async function loadMeaning({ query }: TextSearch): Promise<void> {
  await api.search({ query, limit: 1 }).catch(() => {});
  meaningIsLoaded = true;
  loadingMeaning = undefined;
  search();
}

async function showByWords(request: TextSearch): Promise<void> {
  const { alpha: _, ...weights } = request.weights ?? {};
  const byWords = fetchShown({ ...request, mode: 'fts', weights, rerank: false }).catch(() => null);
  // Asked second, so that the words do not wait for the vectors to load.
  loadingMeaning ??= byWords.then(() => loadMeaning(request));
  const shown = await byWords;
  if (shown?.response.hits.length) useSearch.setState({ shown, error: null });
}

export function expectColdStart(): void {
  meaningIsLoaded = false;
}

const run = oneAtATime(async () => {
  const mine = asked;
  const request = currentRequest();
  if (request.mode === 'hybrid' && !meaningIsLoaded) return showByWords(request);
  const { shown: before } = useSearch.getState();
  try {
    // Quick results must not shuffle a list that is already in its careful order.
    const isRefresh = request.rerank && before && same(before.request, request);
    const shown = isRefresh ? before : await fetchShown({ ...request, rerank: false });
    const reranking = Boolean(request.rerank && (isRefresh || shown.response.hits.length > 0));
    useSearch.setState({ shown, error: null, busy: mine !== asked, reranking });
    if (reranking && mine === asked) void rerank();
  } catch (error) {
    useSearch.setState({ error: messageOf(error), busy: mine !== asked, reranking: false });
  }
});

function search(change: Partial<Search> = {}): void {
  asked++;
  useSearch.setState({ ...change, busy: true });
  pending = run();
}

/** Resolves when the results on screen are those of the text in the field. */
export async function searchSettled(): Promise<void> {
  await pending;
  await loadingMeaning;
  await pending;
}

export function setQuery(query: string): void {
  const { notADate } = useSearch.getState();
  const stillThere = notADate !== null && query.includes(notADate);
  search({ query, correct: true, notADate: stillThere ? notADate : null, wanted: FIRST_HITS, expanded: [] });
}

export function setCorrecting(correct: boolean): void {
  search({ correct });
}

export function setNotADate(notADate: string | null): void {
  search({ notADate });
}

export function setSort(sort: Sort | null): void {
  search({ sort, wanted: FIRST_HITS });
}

export function showMore(): void {
  const { shown, wanted, busy } = useSearch.getState();
  if (shown?.more && shown.wanted === wanted && !busy) search({ wanted: wanted + FURTHER_HITS });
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
  useRanking.subscribe(() => search());
  useLibrary.subscribe((now, before) => now.revision !== before.revision && search());
  search();
}
