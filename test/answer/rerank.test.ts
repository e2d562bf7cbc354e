import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasPairModel } from '../support/model.ts';
import { createVault, FILLER, indexedVault, type Vault } from '../support/vault.ts';

const query = 'who pays for the fence';
const NOTES = {
  ...FILLER,
  ...Object.fromEntries(
    Array.from({ length: 18 }, (_, i) => [`walk ${i}.md`, `We walked along fence number ${i}.`]),
  ),
  'words.md': 'Pays Basque. Saw a hedgehog, fence, two goats, a mill, cows, a long red barn, sheep.',
  'answer.md':
    'We agreed that the neighbour pays for the new fence, and that we will paint it green next May.',
};

describe.runIf(hasPairModel)('a careful search', () => {
  let vault: Vault;
  const search = async (request = {}) =>
    (await vault.engine.search({ query, mode: 'fts', rerank: true, limit: 20, ...request })).hits;
  beforeAll(async () => {
    vault = createVault(NOTES);
    await vault.index();
  });
  afterAll(() => vault.dispose());

  test('puts the note that answers above the one that repeats the words', async () => {
    expect(vault.nameOf((await search({ rerank: false }))[0])).toBe('words.md');
    expect(vault.nameOf((await search())[0])).toBe('answer.md');
  });

  test('is ordered by a score that its parts add up to', async () => {
    const hits = await search({ explain: true, weights: { relevance: 2, importance: 1 } });
    const scores = hits.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    for (const { score, relevance, explain } of hits) {
      expect(Object.values(explain.parts).reduce((sum, part) => sum + part)).toBeCloseTo(score);
      expect(score).toBeCloseTo(2 * relevance + explain.importance);
    }
    expect(hits[0].explain.parts.pair).toBeGreaterThan(0);
  });

  test('has one order for every limit and page, and for Ask', async () => {
    const all = (await search()).map(vault.nameOf);
    expect((await search({ limit: 1 })).map(vault.nameOf)).toEqual(all.slice(0, 1));
    expect((await search({ offset: 13, limit: 4, refs: true })).map(vault.nameOf)).toEqual(all.slice(13, 17));
    const { sources, citations } = await vault.engine.ask({ query, mode: 'fts', rerank: true });
    expect(sources.map(vault.nameOf)).toEqual(all.slice(0, 5));
    expect(citations).toMatchObject([{ source: 1, path: vault.path('answer.md') }]);
  });

  test('obeys the weights', async () => {
    await vault.engine.setImportance(vault.path('walk 7.md'), 'vital');
    expect(vault.nameOf((await search({ weights: { importance: 10 } }))[0])).toBe('walk 7.md');
  });
});

test.for([
  [query, /not installed/],
  ['wer bezahlt für den fence', /only English/],
  ['ext:md', /no words/],
])(
  'when the model cannot have a say in "%s", the plain order comes with the reason',
  async ([text, reason]) => {
    const { engine } = await indexedVault(NOTES, { modelDir: import.meta.dirname });
    const { hits, notices } = await engine.search({ query: text, mode: 'fts', rerank: true });
    expect(hits).toEqual((await engine.search({ query: text, mode: 'fts' })).hits);
    expect(notices).toMatchObject([{ kind: 'not-reranked', message: expect.stringMatching(reason) }]);
  },
);
