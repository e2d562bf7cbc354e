import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../src-main/text/analyser.ts';
import { withAsciiForm } from '../../src-main/text/ascii-patterns.ts';
import { TermBatch } from '../../src-main/text/index-terms.ts';
import { SEED } from '../support/seed.ts';

const noteOf = (text) => ({ names: [], tags: [], values: [], blocks: [{ text, headings: [] }] });
const tally = (counts, word, count) => counts.set(word, (counts.get(word) ?? 0) + count);

function plainly(text) {
  const found = { body: '', forms: '', counts: new Map() };
  const onWord = (word) => {
    const parts = (word.parts ?? []).map((part) => part.word);
    found.body += `${word.term} `;
    for (const { term } of parts) found.forms += `${term} `;
    for (const { folded, unspaced } of [word, ...parts]) {
      if (!unspaced && folded.length > 1) tally(found.counts, folded, 1);
    }
  };
  analyse(text, onWord, (term) => (found.forms += `${term} `));
  return found;
}

function inBatch(text) {
  const batch = new TermBatch();
  const [[, , body, forms]] = batch.rowsOf(noteOf(text));
  const vocabulary = batch.vocabulary();
  expect(() => JSON.parse(vocabulary)).not.toThrow();
  const counts = new Map();
  for (const [, word, count] of vocabulary.matchAll(/"([^"]+)":(\d+)/g)) tally(counts, word, Number(count));
  return { body: Buffer.from(body).toString(), forms: Buffer.from(forms).toString(), counts };
}

test('a batch gives the terms and counts that the analyser gives', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.constantFrom(
      ' ',
      ' ',
      '.',
      '-',
      'running',
      'parseHTML5Page',
      'Straße',
      'C++',
      '合同',
      'ﷺ'.repeat(70),
      'ـ',
    ),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      expect(inBatch(pieces.join(''))).toEqual(plainly(pieces.join('')));
    }),
    { seed: SEED, numRuns: 500 },
  );
});

test('so does one with more spellings than are remembered', () => {
  const text = Array.from({ length: 70_000 }, (_, i) => `the ${'long'.repeat(8)}Name${i}`).join(' ');
  const [found, wanted] = [inBatch(text), plainly(text)];
  expect(found.body + found.forms === wanted.body + wanted.forms).toBe(true);
  expect([found.counts.size, found.counts.get('the')]).toEqual([wanted.counts.size, 70_000]);
});

test('a batch that was never finished adds nothing to the next', () => {
  new TermBatch().rowsOf(noteOf('walrus heron'));
  expect(inBatch('walrus').counts).toEqual(new Map([['walrus', 1]]));
});

test('the ASCII form of a pattern matches the same ASCII as the pattern', () => {
  const ascii = String.fromCharCode(...Array(128).keys());
  for (const category of ['L', 'Lu', 'Ll', 'N', 'M']) {
    const formFor = withAsciiForm(`[\\p{${category}}]`, 'g');
    expect(formFor(ascii).unicode).toBe(false);
    expect(ascii.match(formFor(ascii))).toEqual(ascii.match(formFor('é')));
  }
});
