import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { SketchQuery, sketchOf, stepOf } from '../../src-main/runtime/sketch.ts';
import { dot, normalise } from '../../src-main/runtime/vector-math.ts';
import { Searcher } from '../../src-main/search/searcher.ts';
import { HEAVY, LIGHT } from '../../src-main/vectors/sign-counting.ts';
import { COUNTS_PER_LEVEL } from '../../src-main/vectors/sign-scan.ts';
import { IndexView } from '../../src-main/search/view.ts';
import { DEFAULT_SETTINGS } from '../../src-main/contract/settings.ts';
import { Connection } from '../../src-main/store/database.ts';
import { randomNumbers, SEED } from '../support/seed.ts';
import { createVault, type Vault } from '../support/vault.ts';
import { embedWith, jobOf, model } from './support.ts';

// Real SQLite and sqlite-vec, with made-up vectors: a text's vector is the sum of those of its words.
const WORDS =
  'apple brick cloud drum ember flute grape harbour ivory jungle kettle lemon marble nickel otter piano quartz river saddle tulip 合同 café'.split(
    ' ',
  );
const random = randomNumbers();
const pick = (list) => list[Math.floor(random() * list.length)];
const noise = () => Array.from({ length: 384 }, () => random() + random() + random() - 1.5);
const WORD_VECTORS = new Map(WORDS.map((word) => [word, noise()]));
function vectorOf(text) {
  const sum = noise();
  for (const word of text.split(/\s+/)) WORD_VECTORS.get(word)?.forEach((part, i) => (sum[i] += part));
  return normalise(sum);
}
const sentence = () => Array.from({ length: 2 + random() * 6 }, () => pick(WORDS)).join(' ');
const section = () => `## Part\n\n${sentence()} ${'and so on '.repeat(9)}\n\n`;
const randomNote = () =>
  `---\ndate: ${2015 + Math.floor(random() * 10)}-06-01\ntags: [${pick(['red', 'blue'])}]\nimportance: ${random().toFixed(2)}\n---\n` +
  Array.from({ length: 1 + random() * 4 }, section).join('');
const randomNotes = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i % 3}/${i}.md`, randomNote()]));

let vault: Vault;
let searcher: Searcher;

const embedSome = (batches) => embedWith(vault.dataDir, vectorOf, batches);

const words = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 })
  .map((some) => some.join(' '));
// No recency here: it would move between two searches.
const weights = fc.record({
  alpha: fc.constantFrom(undefined, 0, 0.4),
  relevance: fc.constantFrom(1, 3),
  importance: fc.constantFrom(0, 0.5, 9),
  recency: fc.constant(0),
  halfLifeDays: fc.constant(30),
});
const searches = fc
  .record({ text: words, mode: fc.constantFrom('fts', 'vector', 'hybrid'), weights })
  .map(({ text, ...rest }) => ({
    text,
    options: { ...rest, vector: rest.mode === 'fts' ? null : vectorOf(text) },
  }));
const check = (property, numRuns = 40) => fc.assert(property, { seed: SEED, numRuns });

beforeAll(async () => {
  vault = createVault(randomNotes(500));
  await vault.index();
  searcher = new Searcher(vault.dataDir);
  await embedSome();
});
afterAll(async () => {
  searcher.close();
  await vault.dispose();
});

test('no string makes a search throw, and every range lies inside its snippet', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.string({ maxLength: 6 }),
    fc.constantFrom(
      ...WORDS,
      '"',
      '-',
      '*',
      ' OR ',
      'NEAR(',
      'tag:',
      'path:',
      'title:',
      'ext:',
      'links:',
      'task:',
      ' AND ',
      '[',
      ']',
      '#',
      ' ',
      '\0',
      '\ud83d',
      '^',
      '\\',
      'ข้',
      'ـ',
      '”',
    ),
  );
  const vector = vectorOf('apple');
  await check(
    fc.property(
      fc.array(piece, { maxLength: 8 }),
      fc.constantFrom('fts', 'vector', 'hybrid'),
      (pieces, mode) => {
        const { hits } = searcher.search(
          jobOf(pieces.join(''), { mode, vector: mode === 'fts' ? null : vector, refs: false, limit: 3 }),
        );
        for (const { snippet } of hits) {
          const edges = [0, ...snippet.ranges.flat(), snippet.text.length];
          expect(edges).toEqual(edges.toSorted((a, b) => a - b));
          expect(snippet.ranges.every(([start, end]) => start < end)).toBe(true);
        }
      },
    ),
    1500,
  );
});

test('the two-stage search gives the top ten of the exact one, with true cosines', async () => {
  const db = Connection.forReading(vault.dataDir);
  const stored =
    db.tuples(`SELECT n.id, vector FROM documents n JOIN passages p ON p.id / 64 BETWEEN first_block AND first_block + blocks - 1
    JOIN vectors USING (hash)`);
  db.close();
  await check(
    fc.property(searches, ({ text, options }) => {
      const { hits } = searcher.search(jobOf(text, { ...options, limit: 10, explain: true }));
      const exact = searcher.search(jobOf(text, { ...options, exhaustive: true })).hits;
      expect(hits.map(({ id, score }) => [id, score])).toEqual(
        exact.slice(0, 10).map(({ id, score }) => [id, score]),
      );
      for (const { id, explain } of options.vector ? hits : []) {
        const cosines = stored
          .filter(([note]) => note === id)
          .map(([, bytes]) => dot(options.vector, new Float32Array(new Uint8Array(bytes).buffer)));
        expect(explain.cosine).toBeCloseTo(Math.max(...cosines), 4);
      }
    }),
  );
});

test('weights permute the matches: none is dropped, added or repeated', async () => {
  await check(
    fc.property(
      searches,
      fc.nat(100),
      fc.nat(100),
      fc.nat(100),
      ({ text, options }, relevance, recency, importance) => {
        const plain = searcher.search(jobOf(text, options)).hits;
        const { hits } = searcher.search(
          jobOf(text, {
            ...options,
            weights: { ...options.weights, relevance, recency, importance, halfLifeDays: 900 },
          }),
        );
        expect(hits.map(({ id }) => id).sort()).toEqual(plain.map(({ id }) => id).sort());
        expect(new Set(hits.map(({ id }) => id)).size).toBe(hits.length);
        expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
      },
    ),
  );
});

test('no page depends on the limit', async () => {
  await check(
    fc.property(searches, fc.integer({ min: 1, max: 60 }), fc.nat(90), ({ text, options }, limit, offset) => {
      const all = searcher.search(jobOf(text, options)).hits;
      const { hits, total, totalIsLowerBound } = searcher.search(jobOf(text, { ...options, limit, offset }));
      expect(hits).toEqual(all.slice(offset, offset + limit));
      expect(total).toBeGreaterThanOrEqual(
        totalIsLowerBound ? Math.min(all.length, offset + limit + 1) : all.length,
      );
      expect(total).toBeLessThanOrEqual(all.length);
    }),
  );
});

test('a filtered search equals filtering an exhaustive one', async () => {
  const noteOf = (hit) => searcher.readNote(hit);
  const filters = {
    'tag:red': (hit) => noteOf(hit).tags.includes('red'),
    '-path:1': (hit) => !vault.nameOf(hit).startsWith('1/'),
    'before:2017 path:2': (hit) => noteOf(hit).date < '2017' && vault.nameOf(hit).startsWith('2/'),
    '-otter -"apple brick"': (hit) => !/otter|apple brick/.test(noteOf(hit).text),
    'after:2024 OR tag:blue': (hit) => noteOf(hit).date > '2024' || noteOf(hit).tags.includes('blue'),
  };
  await check(
    fc.property(searches, fc.constantFrom(...Object.keys(filters)), ({ text, options }, filter) => {
      const exhaustive = searcher.search(jobOf(text, { ...options, exhaustive: true })).hits;
      const { hits } = searcher.search(jobOf(`${text} ${filter}`, { ...options, limit: 15 }));
      expect(hits).toEqual(exhaustive.filter(filters[filter]).slice(0, 15));
    }),
  );
});

test('the mirror holds the signs and sketches that sqlite-vec holds', () => {
  const db = Connection.forReading(vault.dataDir);
  onTestFinished(() => db.close());
  const view = new IndexView(db);
  db.whyNoVectors();
  view.update(DEFAULT_SETTINGS);
  const mirror = view.mirrorFor(model.fingerprint);
  // Parts of distinct sizes, so that there is one order of them.
  const query = normalise(vectorOf('river').map((part, d) => Math.sign(part) * (1 + ((d * 7) % 384))));
  const scan = mirror.planes.scan(query, mirror.slots);
  const stored = new Map(
    db.rows('SELECT rowid, bits, sketch FROM vector_bits').map((row) => [row.rowid, row]),
  );
  const order = [...query.keys()]
    .sort((a, b) => Math.abs(query[b]) - Math.abs(query[a]))
    .slice(0, HEAVY + LIGHT);
  expect(mirror.slots).toBeGreaterThan(400);
  const levels = Array.from({ length: mirror.slots }, (_, slot) => {
    const { bits, sketch } = stored.get(mirror.vectorOfSlot[slot]);
    const { buffer, byteOffset } = mirror.sketchesAround(db, slot);
    expect(Buffer.from(buffer, byteOffset + 4 * mirror.sketchOffset(slot), sketch.length)).toEqual(sketch);
    const agrees = (d) => ((bits[d >> 3] >> (d & 7)) & 1) === Number(query[d] > 0);
    const count = order.reduce((sum, d, i) => sum + (agrees(d) ? (i < HEAVY ? 2 : 1) : 0), 0);
    return Math.floor(count / COUNTS_PER_LEVEL);
  });
  expect(levels.map((_, slot) => scan.levelOf(slot))).toEqual(levels);
});

test('a sketch gives the cosine to within its margin, whatever the shape of the vectors', async () => {
  const shapes = [(part) => part, Math.sign, Math.abs, (part) => part ** 7, (_, d) => Number(d === 5)];
  const shape = fc.constantFrom(...shapes);
  await check(
    fc.property(
      shape,
      shape,
      fc.constantFrom(192, 384, 768),
      fc.constantFrom(0, 1, -1),
      (f, g, size, side) => {
        const make = (reshape) => normalise([...noise(), ...noise()].slice(0, size).map(reshape));
        const vector = make(f);
        const query = side === 0 ? make(g) : vector.map((part) => side * part);
        const sketch = sketchOf(vector);
        const error = new SketchQuery(query).cosine(sketch, 0) - dot(query, vector);
        expect(Math.abs(error)).toBeLessThan(0.02 + 1.5 * stepOf(sketch, 0, size));
      },
    ),
    400,
  );
});

test('what is in memory is never stale', async () => {
  const samples = await fc.sample(searches, { seed: SEED, numRuns: 8 });
  for (let round = 0; round < 6; round++) {
    vault.write(randomNotes(20 + 25 * round));
    await vault.engine.updateSettings({ ignore: [`${round}?.md`] });
    await vault.index();
    for (const batches of [0, 1]) {
      await embedSome(batches);
      const fresh = new Searcher(vault.dataDir);
      for (const { text, options } of samples) {
        const job = jobOf(`${text} -tag:red`, { ...options, refs: false, limit: 12 });
        expect(searcher.search(job)).toEqual(fresh.search(job));
      }
      fresh.close();
    }
  }
});
