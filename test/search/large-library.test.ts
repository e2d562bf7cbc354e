import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { Lexicon } from '../../src-main/search/keyword/lexicon.ts';
import { Searcher } from '../../src-main/search/searcher.ts';
import { randomNumbers, SEED } from '../support/seed.ts';
import { createVault, type Vault } from '../support/vault.ts';
import { embedWith, jobOf } from './support.ts';

// Large enough that the signs rule out most passages, and that common words are scored for only some notes.
const NOTES = 1500;
const SECTIONS = 6;
const random = randomNumbers();
const WORDS = Array.from({ length: 600 }, (_, i) => `w${i}x`);
/** The first are by far the commonest, as in a language. */
const anyWord = () => WORDS[Math.floor(WORDS.length * random() ** 3)];
const noise = () => Float32Array.from({ length: 384 }, () => random() + random() + random() - 1.5);
const WORD_VECTORS = new Map(WORDS.map((word) => [word, noise()]));

function vectorOf(text) {
  const sum = noise();
  for (const word of text.split(/\s+/)) WORD_VECTORS.get(word)?.forEach((part, i) => (sum[i] += part));
  return normalise(sum);
}

const section = (note) =>
  `## Part\n\n${Array.from({ length: 2 + random() * 8 }, anyWord).join(' ')} ${'and so on '.repeat(note % 9 ? 9 : 70)}\n\n`;
const noteText = (note) =>
  `---\nimportance: ${random().toFixed(2)}\n---\n${Array.from({ length: SECTIONS }, () => section(note)).join('')}`;
const nameOf = (note) => `${note % 7}/${note}${note % 50 ? '' : ' (conflicted copy 2024-01-02)'}.md`;

let vault: Vault;
let searcher: Searcher;
beforeAll(async () => {
  vault = createVault(Object.fromEntries(Array.from({ length: NOTES }, (_, n) => [nameOf(n), noteText(n)])));
  await vault.index();
  await embedWith(vault.dataDir, vectorOf);
  searcher = new Searcher(vault.dataDir);
}, 60_000);
afterAll(async () => {
  searcher.close();
  await vault.dispose();
});

test('bounding the common words changes no hit, score, total or snippet', () => {
  const scoresSome = vi.spyOn(Lexicon.prototype, 'postingsAmong');
  const word = fc.oneof(fc.constantFrom(...WORDS.slice(0, 12)), fc.constantFrom(...WORDS));
  const request = fc.record({
    words: fc.array(word, { minLength: 2, maxLength: 5 }),
    filter: fc.constantFrom('', '', 'path:3 ', '-w0x '),
    offset: fc.constantFrom(0, 0, 30, 400),
    importance: fc.constantFrom(0, 0, 2),
  });
  fc.assert(
    fc.property(request, ({ words, filter, offset, importance }) => {
      const job = jobOf(filter + words.join(' '), { limit: 15, offset, refs: false });
      job.weights = { ...job.weights, importance };
      const [quick, plain] = [job, { ...job, exhaustive: true }].map((each) => searcher.search(each));
      const shown = ({ hits, total }) => [
        total,
        hits.map((hit) => [hit.id, hit.score.toFixed(9), hit.snippet]),
      ];
      expect(shown(quick)).toEqual(shown(plain));
    }),
    { seed: SEED, numRuns: 80 },
  );
  expect(scoresSome.mock.calls.length).toBeGreaterThan(40);
});

test.for(['vector', 'hybrid'])('in %s mode, 98% of the top ten are those of an exhaustive search', (mode) => {
  expect(searcher.summary().passages).toBeGreaterThanOrEqual(NOTES * SECTIONS);
  let [shared, wanted] = [0, 0];
  for (let i = 0; i < 15; i++) {
    const text = Array.from({ length: 2 + (i % 4) }, anyWord).join(' ');
    const job = jobOf(text, { mode, vector: vectorOf(text), limit: 10 });
    const found = new Set(searcher.search(job).hits.map(({ id }) => id));
    const exact = searcher.search({ ...job, exhaustive: true }).hits;
    wanted += exact.length;
    shared += exact.filter(({ id }) => found.has(id)).length;
  }
  expect(wanted).toBe(150);
  expect(shared / wanted).toBeGreaterThanOrEqual(0.98);
});
