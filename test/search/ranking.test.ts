import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openEngine } from '../../src-main/engine.ts';
import { forkProcess } from '../../src-main/runtime/children.ts';
import { Connection } from '../../src-main/store/database.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { createVault, FILLER, indexedVault, type Vault } from '../support/vault.ts';

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const note = (days, importance, text) =>
  `---\ndate: ${daysAgo(days)}\nimportance: ${importance}\n---\n${text}`;
const NOTES = {
  ...FILLER,
  'best.md': note(900, 'trivial', 'Roof repair: the cost of the roof repair is nine thousand.'),
  'twin-1.md': note(400, 'standard', 'The builder gave a cost for the roof.'),
  'twin-2.md': note(400, 'standard', 'The builder gave a cost for the roof.'),
  'fresh.md': note(1, 'trivial', 'Rain came through the roof again, over the stairs.'),
  'vital.md': note(700, 'vital', 'Insurance covers storm damage to the roof and the gutters.'),
  'both.md': note(12, 0.8, 'Someone should look at the roof tiles before winter.'),
};
const query = 'roof repair cost';
const order = (hits) => hits.map(({ path }) => path);
const withoutTime = ({ hits }) => hits;

/** The SQL that a search runs. */
async function statementsOf(work) {
  const spy = vi.spyOn(Connection.prototype, 'statement');
  await work();
  const sql = spy.mock.calls.map(([text]) => text).join('\n');
  spy.mockRestore();
  return sql;
}

describe.skipIf(!hasModel)('with the model', () => {
  let vault: Vault;
  beforeAll(async () => {
    vault = createVault(NOTES);
    await vault.index({ embed: true });
  });
  afterAll(() => vault.dispose());

  test('each mode runs only its own channels', async () => {
    for (const [mode, runsWords, runsMeaning] of [
      ['fts', true, false],
      ['vector', false, true],
      ['hybrid', true, true],
    ]) {
      const spawnProcess = vi.fn(forkProcess);
      const engine = openEngine({ dataDir: vault.dataDir, modelDir, spawnProcess });
      const sql = await statementsOf(() => engine.search({ query, mode }));
      await engine.close();
      expect(
        [sql.includes('bm25('), sql.includes('vec_distance'), spawnProcess.mock.calls.length > 0],
        mode,
      ).toEqual([runsWords, runsMeaning, runsMeaning]);
    }
  });

  test('a references-only search reads no text', async () => {
    let response;
    const sql = await statementsOf(async () => (response = await vault.engine.search({ query, refs: true })));
    expect(sql).not.toContain('FROM blocks');
    expect(Object.keys(response.hits[0]).sort()).toEqual(['id', 'part', 'path', 'relevance', 'score']);
  });

  test.for([
    ['default', {}, 'best.md'],
    ['recency-heavy', { recency: 5, halfLifeDays: 7 }, 'fresh.md'],
    ['importance-heavy', { importance: 20 }, 'vital.md'],
    ['combined', { recency: 3, importance: 3 }, 'both.md'],
  ])('text, own vector, references and Ask give one order under %s weights', async ([, weights, first]) => {
    const { engine } = vault;
    const vector = await engine.embed(query);
    for (const mode of ['hybrid', 'vector']) {
      const { hits } = await engine.search({ query, mode, weights });
      expect(vault.nameOf(hits[0])).toBe(first);
      expect(hits.map(vault.nameOf)).toEqual(expect.arrayContaining(['twin-1.md', 'twin-2.md']));
      expect(order((await engine.search({ query, vector, mode, weights })).hits)).toEqual(order(hits));
      expect(order((await engine.search({ query, mode, weights, refs: true })).hits)).toEqual(order(hits));
      expect(order((await engine.ask({ query, mode, weights, limit: 4 })).sources)).toEqual(
        order(hits).slice(0, 4),
      );
      if (mode === 'vector')
        expect(order((await engine.search({ vector, weights })).hits)).toEqual(order(hits));
    }
  });

  test('the score is the formula, and explains itself', async () => {
    const weights = { alpha: 0.3, relevance: 2, recency: 0.5, importance: 0.25, halfLifeDays: 12 };
    const { hits, alpha } = await vault.engine.search({ query, weights, explain: true });
    expect(alpha).toBe(0.3);
    for (const { score, relevance, explain } of hits) {
      expect(relevance).toBeCloseTo(0.3 * explain.keyword + 0.7 * explain.meaning, 9);
      expect(score).toBeCloseTo(2 * relevance + 0.5 * explain.recency + 0.25 * explain.importance, 9);
      expect(Object.values(explain.parts).reduce((sum, part) => sum + part)).toBeCloseTo(score, 9);
    }
    const both = hits.find((hit) => vault.nameOf(hit) === 'both.md').explain;
    expect([both.recency, both.importance]).toEqual([expect.closeTo(0.5, 3), 0.8]);
  });

  test('default weights keep the order of relevance', async () => {
    const { hits } = await vault.engine.search({ query });
    expect(hits.map(({ score }) => score)).toEqual(
      hits.map(({ relevance }) => relevance).sort((a, b) => b - a),
    );
  });

  test('a paraphrase is found, and nonsense is not', async () => {
    expect((await vault.find('water leaking into house', { mode: 'hybrid' }))[0]).toBe('fresh.md');
    expect(await vault.find('water leaking into house')).toEqual([]);
    expect(await vault.find('qzxv wkpj', { mode: 'hybrid', weights: { recency: 9 } })).toEqual([]);
  });

  test('with no model, every mode gives what fts gives and says why', async () => {
    const engine = openEngine({ dataDir: vault.dataDir, modelDir: join(vault.base, 'no-models') });
    const plain = await engine.search({ query, mode: 'fts', explain: true });
    for (const mode of ['vector', 'hybrid']) {
      const response = await engine.search({ query, mode, explain: true });
      expect(response).toMatchObject({
        modeRequested: mode,
        modeUsed: 'fts',
        alpha: 1,
        degraded: { reason: 'model-missing' },
      });
      expect(response.hits.map(({ id, score, snippet }) => [id, score, snippet])).toEqual(
        plain.hits.map(({ id, score, snippet }) => [id, score, snippet]),
      );
    }
    await engine.close();
  });

  test('a note with no vector yet competes on its words', async () => {
    const partial = await indexedVault(NOTES, { embed: true });
    partial.write({ 'new.md': 'Roof repair cost, roof repair cost.' });
    await partial.index();
    const { hits, coverage } = await partial.engine.search({ query, explain: true });
    expect(coverage).toBeCloseTo(12 / 13);
    expect(partial.nameOf(hits[0])).toBe('new.md');
    expect(hits[0]).toMatchObject({ relevance: 1, explain: { cosine: null, meaning: null } });
  });

  test('a note that is partly embedded loses nothing by that part', async () => {
    const opening = `# Bread\n\n${'Let the dough rise overnight in a cold kitchen. '.repeat(8)}`;
    const partial = await indexedVault({ ...NOTES, 'long.md': opening }, { embed: true });
    partial.write({ 'long.md': `${opening}\n\n# Later\n\nThe zinc gutter bracket.` });
    await partial.index();
    const { hits } = await partial.engine.search({ query: 'zinc gutter bracket' });
    expect([partial.nameOf(hits[0]), hits[0].relevance]).toEqual(['long.md', 1]);
  });

  test('the model has no say in a script that it cannot read', async () => {
    expect((await vault.engine.search({ query: '屋根の修理' })).alpha).toBe(1);
  });
});

test('before anything is embedded, hybrid is fts', async () => {
  const { engine } = await indexedVault(NOTES);
  const response = await engine.search({ query });
  expect(response.degraded.reason).toBe(hasModel ? 'not-embedded' : 'model-missing');
  expect(withoutTime(response)).toEqual(withoutTime(await engine.search({ query, mode: 'fts' })));
});

test('a mode is read in any letter case, and an unknown one runs fts and says so', async () => {
  const { engine } = await indexedVault(NOTES);
  expect(await engine.search({ query, mode: 'FTS' })).toMatchObject({ modeUsed: 'fts', degraded: null });
  for (const mode of ['', 'fuzzy']) {
    expect(await engine.search({ query, mode })).toMatchObject({
      modeUsed: 'fts',
      degraded: { reason: 'unknown-mode' },
    });
  }
});

test('keyword scores are those of bm25(), not of position', async () => {
  const vault = await indexedVault({
    ...FILLER,
    'a.md': 'Otter otter otter.',
    'b.md': 'An otter swam.',
    'c.md': 'We saw an otter far away, by the old mill.',
  });
  const { hits } = await vault.engine.search({ query: 'otter', mode: 'fts', explain: true });
  const db = new Database(join(vault.dataDir, 'index.sqlite'), { readonly: true });
  const bm25 = db.prepare(`SELECT -bm25(block_terms) FROM block_terms('otter') ORDER BY rank`).pluck().all();
  db.close();
  expect(hits.map(({ explain }) => explain.bm25)).toEqual(bm25.map((score) => expect.closeTo(score, 5)));
  expect(hits.map(({ relevance }) => relevance)).toEqual(
    bm25.map((score) => expect.closeTo(score / bm25[0], 5)),
  );
});

test('no hits, one hit, and no index at all', async () => {
  const vault = await indexedVault({ 'only.md': 'Alpaca wool.' });
  expect(await vault.find('zebra')).toEqual([]);
  expect(await vault.find('')).toEqual([]);
  expect((await vault.engine.search({ query: 'alpaca', mode: 'fts' })).hits).toMatchObject([
    { score: 1, line: 1 },
  ]);
  const engine = openEngine({ dataDir: join(vault.base, 'nothing') });
  expect((await engine.search({ query: 'alpaca' })).hits).toEqual([]);
  await engine.close();
});

test('importance comes from the mark, else the front matter, else the folder; a future date is age 0', async () => {
  const vault = await indexedVault({
    'f/plain.md': 'Otter.',
    'f/front.md': note(-50, 0.7, 'Otter.'),
    'f/marked.md': note(0, 0.7, 'Otter.'),
    'other.md': 'Otter.',
  });
  await vault.engine.setImportance(vault.path('f'), 'trivial');
  await vault.engine.setImportance(vault.path('f/marked.md'), 'vital');
  const { hits } = await vault.engine.search({
    query: 'otter',
    mode: 'fts',
    explain: true,
    weights: { importance: 9 },
  });
  expect(hits.map((hit) => [vault.nameOf(hit), hit.explain.importance])).toEqual([
    ['f/marked.md', 0.9],
    ['f/front.md', 0.7],
    ['other.md', 0.5],
    ['f/plain.md', 0.2],
  ]);
  expect(hits[1].explain.recency).toBe(1);
});

test('every bad weight, vector and option is refused by name, on every path', async () => {
  const vault = await indexedVault(NOTES);
  const { engine } = vault;
  const badWeights = [
    ...[-0.1, 1.1, NaN, '0.5', null].map((alpha) => ({ alpha })),
    ...['relevance', 'recency', 'importance'].flatMap((name) =>
      [-1, 101, NaN, Infinity].map((value) => ({ [name]: value })),
    ),
    ...[0, -3, NaN, Infinity].map((halfLifeDays) => ({ halfLifeDays })),
    { freshness: 1 },
  ];
  const good = Array(384).fill(0.1);
  const badVectors = [
    [],
    [1, 2, 3],
    Array(384).fill(0),
    good.with(5, NaN),
    good.with(5, Infinity),
    good.with(5, 'x'),
    'text',
  ];
  const paths = [
    (more) => engine.search({ query, ...more }),
    (more) => engine.search({ query, mode: 'fts', refs: true, ...more }),
    (more) => engine.search({ vector: good, ...more }),
    (more) => engine.ask({ query, ...more }),
  ];
  const refused = (call, name) =>
    expect(call).rejects.toMatchObject({ code: 'invalid-request', message: expect.stringContaining(name) });
  for (const path of [...paths, (more) => engine.related({ path: vault.path('best.md'), ...more })]) {
    for (const weights of badWeights) await refused(path({ weights }), Object.keys(weights)[0]);
    for (const limit of [0, 1001, 2.5]) await refused(path({ limit }), 'limit');
    await refused(path({ colour: 'red' }), 'colour');
    await refused(path({ weights: [1] }), 'weights');
  }
  for (const path of paths) for (const vector of badVectors) await refused(path({ vector }), 'vector');
  await refused(engine.search({ query: 'x'.repeat(10_001) }), '10000');
  await refused(engine.search({}), 'query');
});
