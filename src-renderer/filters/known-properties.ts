import { create } from 'zustand';
import { possibleProperties } from '../../src-main/contract/query.ts';
import { useLibrary } from '../library/store.ts';
import { useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { oneAtATime } from '../shared/pacing.ts';
import type { IsProperty } from './query-text.ts';

/** `rating:7` is a filter only if some note has that property. This knows it of the names in the query. */
export const useKnownProperties = create<{ isProperty: IsProperty }>(() => ({ isProperty: () => false }));

let learnt = '';

const learn = oneAtATime(async () => {
  const names = possibleProperties(useSearch.getState().query);
  const asking = JSON.stringify([names, useLibrary.getState().revision]);
  if (names.length === 0 || asking === learnt) return;
  learnt = asking;
  // If the index cannot answer, the search itself says why.
  const found = await Promise.all(names.map((name) => api.propertyKeys(name).catch(() => [])));
  const keys = new Set(found.flat().map(({ value }) => value.toLowerCase()));
  useKnownProperties.setState({ isProperty: (key) => keys.has(key.toLowerCase()) });
});

useSearch.subscribe((now, before) => (now.query !== before.query || now.shown !== before.shown) && learn());
