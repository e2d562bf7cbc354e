import { expect, test } from 'vitest';
import { parseQuery, plainText } from '../../src-main/search/query/query.ts';

const not = (constraint) => ({ kind: 'not', constraint });
const tag = (value) => ({ kind: 'tag', value });
const phrase = (text) => ({ kind: 'phrase', text });

test.for([
  'real-time sync',
  'rm -rf build --amend',
  'it was -18 outside',
  'meet at 09:45, see https://example.org/a',
  'note: buy milk',
  'issue #123',
  '"boiler (warranty',
  'a 5" pipe and a 3" nut',
  'C# or F#',
  'cats AND dogs NOT mice',
])('%s is plain text', (text) => {
  expect(parseQuery(text)).toEqual({ items: [{ kind: 'words', text }], constraints: [] });
});

test.for([
  ['"red tape"', [phrase('red tape')], 'red tape'],
  ['“red tape”', [phrase('red tape')], 'red tape'],
  ['plan -draft', [not({ kind: 'words', text: 'draft' })], 'plan'],
  ['-"old plan" -tag:x', [not(phrase('old plan')), not(tag('x'))], ''],
  ['#home roof', [tag('home')], 'roof'],
  ['TAG:a OR tag:b OR #c', [{ kind: 'any', constraints: [tag('a'), tag('b'), tag('c')] }], ''],
  ['"cat" OR "dog"', [{ kind: 'any', constraints: [phrase('cat'), phrase('dog')] }], 'cat dog'],
  ['cat OR dog', [], 'cat dog'],
  ['micro* wave', [], 'micro wave'],
  ['roof path:"Work Notes" cost', [{ kind: 'path', value: 'Work Notes' }], 'roof cost'],
  ['after:2024-03', [{ kind: 'after', time: new Date(2024, 2, 1).getTime() }], ''],
  ['before:2025', [{ kind: 'before', time: new Date(2025, 0, 1).getTime() }], ''],
  ['roof tag:', [], 'roof'],
  ['报告 -合同', [not({ kind: 'words', text: '合同' })], '报告'],
])('%s', ([text, constraints, plain]) => {
  expect(parseQuery(text).constraints).toEqual(constraints);
  expect(plainText(parseQuery(text))).toBe(plain);
});

test.for(['after:soon', 'before:2024-13', 'after:2023-02-30', 'after:01/02/2024'])(
  '%s is refused by name',
  (text) => {
    expect(() => parseQuery(`roof ${text}`)).toThrow(text);
  },
);
