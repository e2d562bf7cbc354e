import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../src-main/text/analyser.ts';
import { withAsciiForm } from '../../src-main/text/ascii-patterns.ts';
import { TermBatch } from '../../src-main/text/index-terms.ts';
import { SEED } from '../support/seed.ts';

const noteOf = (text) => ({ names: [], tags: [], values: [], blocks: [{ text, headings: [] }] });
const tally = (counts, word, count) => counts.set(word, (counts.get(word) ?? 0) + count);

/** The body's terms, and the counts of its words. */
function plainly(text) {
  const found = { body: '', counts: new Map() };
  analyse(text, (word) => {
    found.body += `${word.term} `;
    for (const { folded, unspaced } of [word, ...(word.parts ?? []).map((part) => part.word)]) {
      if (!unspaced && folded.length > 1) tally(found.counts, folded, 1);
    }
  });
  return found;
}

function inBatch(text) {
  const batch = new TermBatch();
  const [[, , body]] = batch.rowsOf(noteOf(text));
  const vocabulary = batch.vocabulary();
  expect(() => JSON.parse(vocabulary)).not.toThrow();
  const counts = new Map();
  for (const [, word, count] of vocabulary.matchAll(/"([^"¦¨]+)":(\d+)/g)) tally(counts, word, Number(count));
  return { body: Buffer.from(body).toString(), counts };
}

const rowsOf = (note) =>
  new TermBatch()
    .rowsOf({ ...noteOf(''), ...note })
    .map((row) => row.map((column) => Buffer.from(column).toString()));
const formsOf = (text) => rowsOf(noteOf(text))[0][3].trim().split(' ');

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
  expect(found.body === wanted.body).toBe(true);
  expect([found.counts.size, found.counts.get('the')]).toEqual([wanted.counts.size, 70_000]);
});

test('a batch that was never finished adds nothing to the next', () => {
  new TermBatch().rowsOf(noteOf('walrus heron'));
  expect(inBatch('walrus').counts).toEqual(new Map([['walrus', 1]]));
});

test('the parts of names, joined words and long numbers are further forms', () => {
  expect(formsOf('Set the maxRetries of OPS-12 to 020 7946 0958')).toEqual(
    expect.arrayContaining(['max', 'retri', 'ops-12', '02079460958', '79460958']),
  );
});

test.for([
  ['Set the OS of the box in Los Alamos, as Smith et al. say, and it is done.', []],
  ['Call Mario', []],
  ['Die Rechnung vom Dachdecker fehlt noch.', ['de']],
  ['Lasku maksettu', ['unsure']],
  ['She wrote that it was "nicht von mir", and that is all we have.', ['en', 'de']],
  ['Это не то, что я искал.', ['ru']],
])('the languages of "%s" are marked', ([text, marks]) => {
  expect(formsOf(text).filter((term) => /^¦./.test(term))).toEqual(marks.map((mark) => `¦${mark}`));
});

test('a note in pieces has the rows of the whole', () => {
  const blocks = ['one two three', ' four five six', ' seven eight'].map((text) => ({ text, headings: [] }));
  const note = { names: ['Log'], tags: ['work'], values: ['Ada'], folders: ['Old jobs'] };
  expect([
    ...rowsOf({ ...note, blocks: blocks.slice(0, 1), following: blocks[1].text }),
    ...rowsOf({ ...note, blocks: blocks.slice(1), isOpening: false }),
  ]).toEqual(rowsOf({ ...note, blocks }));
});

test('a journal with a tag for each entry holds each tag, but not in each block', () => {
  const tags = Array.from({ length: 500 }, (_, i) => `day${i}`);
  const labels = rowsOf({ tags, blocks: tags.map((text) => ({ text, headings: [] })) }).map((row) => row[1]);
  expect(labels[0]).toContain('day499');
  expect(labels.join('').length).toBeLessThan(200 * tags.length);
});

test('the ASCII form of a pattern matches the same ASCII as the pattern', () => {
  const ascii = String.fromCharCode(...Array(128).keys());
  for (const category of ['L', 'Lu', 'Ll', 'N', 'M']) {
    const formFor = withAsciiForm(`[\\p{${category}}]`, 'g');
    expect(formFor(ascii).unicode).toBe(false);
    expect(ascii.match(formFor(ascii))).toEqual(ascii.match(formFor('é')));
  }
});
