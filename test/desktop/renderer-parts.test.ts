import { expect, test } from 'vitest';
import { filtersIn, withoutFilters, withoutTerms } from '../../src-renderer/filters/query-text.ts';
import { oneAtATime } from '../../src-renderer/shared/pacing.ts';

test('a slow search is followed by one more, for the latest text', async () => {
  let text = 'a';
  const slow = Promise.withResolvers();
  const shown = [];
  const search = oneAtATime(async () => {
    const asked = text;
    if (asked === 'a') await slow.promise;
    shown.push(asked);
  });
  const searches = [search()];
  for (text of ['ab', 'abc']) searches.push(search());
  slow.resolve();
  await Promise.all(searches);
  expect(shown).toEqual(['a', 'abc']);
});

test('chips see the filters that the query asks for, and no others', () => {
  const query = 'TAG:a #b -tag:c "tag:d" #12 path:“Work Notes” tag:';
  expect(filtersIn(query, ['tag', 'path']).map(({ value }) => value)).toEqual(['a', 'b', 'Work Notes']);
});

test('taking a filter out leaves no stray OR', () => {
  const query = 'roof tag:a OR tag:b cost';
  const [a, b] = filtersIn(query, ['tag']);
  expect(withoutTerms(query, [a])).toBe('roof tag:b cost');
  expect(withoutTerms(query, [b])).toBe('roof tag:a cost');
  expect(withoutFilters(query)).toBe('roof cost');
  expect(withoutFilters('tag:a OR tag:b OR  tag:c')).toBe('');
});
