import { expect, test } from 'vitest';
import { filterText, propertyFilterText, tokenise } from '../../src-main/contract/query.ts';
import { parseQuery, plainText } from '../../src-main/search/query/query.ts';

const not = (constraint) => ({ kind: 'not', constraint });
const tag = (value) => ({ kind: 'tag', value });
const dated = (kind, value, start, end) => ({
  kind,
  value,
  period: { start: +new Date(...start), end: +new Date(...end) },
});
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
  'cats and dogs NOT mice',
  'task::spawn in [[Some page]] [x] rating:7',
  'type: string',
])('%s is plain text', (text) => {
  expect(parseQuery(text)).toMatchObject({ items: [{ kind: 'words', text }], constraints: [] });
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
  ['after:2024-03', [dated('after', '2024-03', [2024, 2], [2024, 3])], ''],
  ['before:2025', [dated('before', '2025', [2025, 0], [2026, 0])], ''],
  [
    'type:pdf folder:Home',
    [
      { kind: 'ext', value: 'pdf' },
      { kind: 'path', value: 'Home' },
    ],
    '',
  ],
  ['#2024-plan title:x', [tag('2024-plan'), { kind: 'title', value: 'x' }], ''],
  [
    'big cats AND dogs',
    [
      { kind: 'words', text: 'cats' },
      { kind: 'words', text: 'dogs' },
    ],
    'big cats dogs',
  ],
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

test('a token knows where it is, with its dash and its quotes', () => {
  const query = ' roof  -path:"Old Notes" [due date:<2025] OR #2024-plan "red tape"';
  const tokens = tokenise(query, (key) => key === 'due date');
  expect(tokens.map(({ kind, start, end }) => [kind, query.slice(start, end)])).toEqual([
    ['words', 'roof'],
    ['filter', '-path:"Old Notes"'],
    ['property', '[due date:<2025]'],
    ['or', 'OR'],
    ['filter', '#2024-plan'],
    ['phrase', '"red tape"'],
  ]);
});

test.for(['plain', 'two words', '>5', 'a]b', 'C:/x'])('the value %s is read as it was written', (value) => {
  expect(tokenise(filterText('path', value))).toMatchObject([{ name: 'path', value }]);
  expect(tokenise(propertyFilterText('a key', value), () => true)).toMatchObject([
    { key: 'a key', comparison: '=', value },
  ]);
});
