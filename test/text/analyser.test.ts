import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyse, termOf, wordsOf } from '../../src-main/text/analyser.ts';
import { fold } from '../../src-main/text/fold.ts';
import { readability } from '../../src-main/text/language.ts';
import { Matcher } from '../../src-main/text/matcher.ts';
import { SEED } from '../support/seed.ts';

const folded = (text) => wordsOf(text).map((word) => word.folded);

describe('folding', () => {
  test.for([
    ['Crème Brûlée', 'creme brulee'],
    ['STRASSE', 'straße'],
    ['Łódź', 'lodz'],
    ['İstanbul', 'istanbul'],
    ['ﬁnal oﬀer', 'final offer'],
    ['ＡＢＣ１２３', 'abc123'],
    ['ｶﾞｲﾄﾞ', 'ガイド'],
    ['ΟΔΟΣ', 'οδός'],
    ['كَتَبَ', 'كتب'],
    ['أحمد', 'احمد'],
    ['שָׁלוֹם', 'שלום'],
    ['co\u00adoperate', 'cooperate'],
    ['한글'.normalize('NFD'), '한글'],
    ['ёлка', 'елка'],
  ])('%s is %s', ([a, b]) => expect(folded(a)).toEqual(folded(b)));

  test.for([
    ['ข้าว', 'ข่าว'],
    ['कम', 'काम'],
    ['दिन', 'दीन'],
    ['かき', 'かぎ'],
    ['мой', 'мои'],
    ['C++', 'C'],
    ['C#', 'C++'],
  ])('%s is not %s', ([a, b]) => expect(folded(a)).not.toEqual(folded(b)));
});

test('a name is kept whole, with its parts', () => {
  const parts = (text) => wordsOf(text)[0].parts?.map((part) => part.word.folded) ?? null;
  expect(parts('parseHTTPResponse')).toEqual(['parse', 'http', 'response']);
  expect(parts('sha256')).toEqual(['sha', '256']);
  expect(parts('URLs')).toBeNull();
  expect(parts('Roof')).toBeNull();
});

test('joined words also form a compound', () => {
  const compounds = [];
  analyse(
    'See OPS-12, lib/boot.ts and .NET. Then stop.',
    () => {},
    (term) => compounds.push(term),
  );
  expect(compounds).toEqual(['ops-12', 'lib/boot.ts', '.net']);
});

test.for([
  ['how do I mend the roof', 'english'],
  ['what did Ludwig von Mises say about money', 'english'],
  ['wie hoch ist die Miete', 'other-language'],
  ['合同 pdf', 'other-script'],
  ['договор аренды', 'other-script'],
  ['🙂', 'other-script'],
])('"%s" reads as %s', ([text, expected]) => expect(readability(text, wordsOf(text))).toBe(expected));

const piece = fc.oneof(
  fc.constantFrom(
    'dying',
    'skies',
    'happily',
    'abilities',
    'hoping',
    'getUserName',
    'Éclair',
    'ﬁsh',
    'c++',
    '合',
    '🎉',
  ),
  fc.stringMatching(/^[a-z]{1,6}(ing|ies|ational|ily|ness|ed|s)?$/),
  fc.string({ unit: 'grapheme', maxLength: 3 }),
);
const text = fc
  .array(fc.tuple(piece, fc.constantFrom(' ', '-', '\n', '', '. ')), { maxLength: 12 })
  .map((all) => all.flat().join(''));

test('the quick scan finds exactly the words that the analyser does', async () => {
  await fc.assert(
    fc.property(text, fc.array(fc.nat(), { minLength: 1, maxLength: 12 }), (note, picks) => {
      const words = wordsOf(note);
      fc.pre(words.length > 0);
      const terms = new Set(picks.map((pick) => words[pick % words.length].term));
      const expected = [];
      analyse(note, (word, start, end) => {
        if (terms.has(word.term)) return void expected.push([start, end]);
        for (const part of word.parts ?? [])
          if (terms.has(part.word.term)) expected.push([start + part.start, start + part.end]);
      });
      const found = new Matcher([...terms].map((term, clause) => ({ terms: [term], clause }))).find(note);
      expect(found.map(({ start, end }) => [start, end])).toEqual(expected);
    }),
    { seed: SEED, numRuns: 1500 },
  );
});

test('word forms share a term', () => {
  expect(termOf(fold('Migrations'))).toBe(termOf('migrating'));
});

test('the cache of words never gives one word for another', () => {
  const spellings = Array.from({ length: 200_000 }, (_, i) => `w${(i * 7919).toString(36)}`);
  const all = [...spellings, 'c', 'c++', 'c#', 'f#', 'f', ...spellings.slice(-1000)];
  expect(folded(all.join(' ')).join(' ') === all.join(' ')).toBe(true);
});
