import { expect, onTestFinished, test, vi } from 'vitest';
import { safeName } from '../../src-main/desktop/part-copies.ts';
import {
  filtersIn,
  unfinishedAt,
  withoutFilters,
  withoutTerms,
} from '../../src-renderer/filters/query-text.ts';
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

test('while the model loads, typing shows matches by words, and Enter waits for the whole search', async () => {
  const model = Promise.withResolvers();
  const call = async (_method, [{ query, mode = 'hybrid' }]) => {
    if (mode === 'hybrid') await model.promise;
    return { value: { hits: [{ path: `${query} by ${mode}`, part: null }], total: 1 } };
  };
  vi.stubGlobal('window', { dowser: { call } });
  vi.doMock('../../src-renderer/ui/Toasts.tsx', () => ({}));
  onTestFinished(() => vi.unstubAllGlobals());
  const { hitsOf, searchSettled, setQuery, useSearch } = await import('../../src-renderer/search/store.ts');
  const shown = () => [hitsOf(useSearch.getState())[0]?.path, useSearch.getState().busy];

  for (const query of ['roo', 'roof']) {
    setQuery(query);
    await expect.poll(shown).toEqual([`${query} by fts`, true]);
  }
  const settled = searchSettled().then(shown);
  model.resolve();
  expect(await settled).toEqual(['roof by hybrid', false]);
});

test('chips see the filters that the query asks for, and no others', () => {
  const query = 'TAG:a #b -tag:c "tag:d" #12 path:“Work Notes” tag:';
  expect(filtersIn(query, ['tag', 'path']).map(({ value }) => value)).toEqual(['a', 'b', 'Work Notes']);
});

test('taking a filter out leaves no stray OR or AND', () => {
  const query = 'roof tag:a OR tag:b cost';
  const [a, b] = filtersIn(query, ['tag']);
  expect(withoutTerms(query, [a])).toBe('roof tag:b cost');
  expect(withoutTerms(query, [b])).toBe('roof tag:a cost');
  expect(withoutFilters('roof AND [rating:7] cost', () => true)).toBe('roof cost');
  expect(withoutFilters(query)).toBe('roof cost');
  expect(withoutFilters('tag:a OR tag:b OR  tag:c')).toBe('');
});

test.each([
  ['tea #gr|', { kind: 'tag' }, 'gr', 'tea tag:"a b" |'],
  ['-folder:Ho| tea', { kind: 'path' }, 'Ho', '-path:"a b" |tea'],
  ['links:"Ada B|', { kind: 'links' }, 'Ada B', 'links:"a b" |'],
  ['tea [[Ada B|]]', { kind: 'links' }, 'Ada B', 'tea links:"a b" |'],
  ['[|', { keys: true }, '', '[a b:|'],
  ['-[rat| tea', { keys: true }, 'rat', '-[a b:| tea'],
  ['[rating:>=| tea', { key: 'rating' }, '', '[rating:>="a b"] |tea'],
  ['[rating:7|] tea', { key: 'rating' }, '7', '[rating:"a b"] |tea'],
  ['rating:7|', { key: 'rating' }, '7', '[rating:"a b"] |'],
])('%s is completed at the caret', (typing, source, typed, finished) => {
  const term = unfinishedAt(typing.replace('|', ''), typing.indexOf('|'), (key) => key === 'rating');
  expect(term).toMatchObject({ source, typed });
  expect(term.finish('a b')).toEqual([finished.replace('|', ''), finished.indexOf('|')]);
});

test.each(['tea|', 'tag:a |', 'tag:a|b', '[rating:7]|', 'note:x|', 'a[i|', 'after:20|'])(
  '%s is not completed',
  (typing) => {
    expect(unfinishedAt(typing.replace('|', ''), typing.indexOf('|'), (key) => key === 'rating')).toBeNull();
  },
);

test.each([
  ['../../.bashrc', 'bashrc'],
  ['C:\\Users\\me\\Bill: March?.pdf', 'Bill_ March_.pdf'],
  ['--page=1.pdf', 'page=1.pdf'],
  ['bill\u202Efdp.exe', 'bill_fdp.exe'],
  ['NUL.txt', 'NUL_.txt'],
  ['..', 'part'],
  [`${'請求書'.repeat(200)}.pdf`, `${'請求書'.repeat(26).slice(0, 76)}.pdf`],
])('the copy of a part named %j has a safe name', (name, safe) => {
  expect(safeName(name)).toBe(safe);
});
