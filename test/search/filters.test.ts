import { renameSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createVault, FILLER, indexedVault, type Vault } from '../support/vault.ts';

const front = (fields, text = '') => `---\n${fields}\n---\n${text}`;
const dayOf = (daysAgo) => new Date(Date.now() - daysAgo * 86_400_000).toLocaleDateString('sv');

let vault: Vault;
beforeAll(async () => {
  vault = createVault({
    ...FILLER,
    'wine/Barolo.md': front('score: 93\nprice: 42.50\nregion: Piedmont\nopened: 2022-11-05\ntype: red'),
    'wine/Chablis.md': front(
      'score: 100\nprice: 18\nregion: [Burgundy, Yonne]\nopened: 2024-02-10\nstate: not drunk',
    ),
    'wine/Rioja.md': front(
      'score: 9\nregion: La Rioja Alta\nbest before: 2031-01-01\nstate: drunk\ncorked: Yes\ntags: [cellar]',
    ),
    'match.md': 'The final score:93 was a surprise, and margin:12 too.',
    'people/Nora Vale.md': front('aliases: [Nono]', 'Keeps bees.'),
    'visit.md': 'It rained all day. We had tea with [[Nora Vale]] by the stove. Then we left.',
    'gift.md': front('recipient: "[[Nora Vale]]"', 'A hive tool.'),
    'nick.md': 'Ask [[Nono]] about [[Swarm season]].',
    'deep/er/page.md': 'Read [her notes](../../people/Nora%20Vale.md#bees).',
    'roam.org': 'See [[file:people/Nora Vale.md][the beekeeper]].',
    'mention.md': 'Nora Vale phoned.',
    'a/Plan.md': 'First plan.',
    'a/from.md': '[[Plan]]',
    'b/Plan.md': 'Second plan.',
    'b/from.md': '[[Plan]] and [[Nothing]]',
    'b/across.md': '[[a/Plan]]',
    'chores.md': 'The fence leans.\n\n- [x] paint the fence\n- [ ] order gravel\n- [ ] mend the fence\n',
    'Open tasks.md': '# Open tasks\n\n## Tasks',
    'old.md': '- [x] sweep the chimney',
    'agenda.org': '* DONE file the return\n* TODO renew the permit\n',
    [`diary/${dayOf(1)}.md`]: 'Pruned the vine.',
    'diary/2019-11-20.md': 'Pruned the pear.',
    'diary/2019-11-21.md': 'Cleaned the oven, and saw a western.',
    'diary/2019-10-01.md': '---\ntitle: Oct 1st, 2019\n---\n\n-',
    'diary/2019-10-02.md': 'Frost on the leeks.',
    'diary/2019-04-02.md': 'Pruned and pruned, as in November: all is pruned.',
    'ci/gitlab-runners/cache.md': 'Keyed by the lock file.',
  });
  await vault.index();
});
afterAll(() => vault.dispose());

const search = (query, more = {}) => vault.engine.search({ query, mode: 'fts', ...more });
const names = async (query) =>
  (await vault.find(query)).map((name) => name.replace(/^wine\/|\.md$/g, '')).sort();

describe('properties', () => {
  test.for([
    ['[score:93]', ['Barolo']],
    ['SCORE:>=93', ['Barolo', 'Chablis']],
    ['[score:<10]', ['Rioja']],
    ['[score:9..93]', ['Barolo', 'Rioja']],
    ['[corked:true]', ['Rioja']],
    ['[price:42,5]', ['Barolo']],
    ['[price] -[score:100]', ['Barolo']],
    ['region:yonne OR region:piedmont', ['Barolo', 'Chablis']],
    ['[region:La Rioja Alta]', ['Rioja']],
    ['region:rioja', ['Rioja']],
    ['[state:drunk]', ['Rioja']],
    ['[opened:2022]', ['Barolo']],
    ['[opened:>2022-11]', ['Chablis']],
    ['[opened:<="November 2022"]', ['Barolo']],
    ['[best before:>today]', ['Rioja']],
    ['[recipient:[[Nora Vale]]]', ['gift']],
    ['[tags:cellar]', ['Rioja']],
    ['margin:12', ['match']],
    ['[margin]', ['match']],
  ])('%s', async ([query, expected]) => expect(await names(query)).toEqual(expected));

  test('the snippet is the property that matched, or that was asked for', async () => {
    expect((await search('piedmont')).hits[0]).toMatchObject({
      property: 'region',
      snippet: { text: 'region: Piedmont', ranges: [[8, 16]] },
    });
    expect((await search('[score:<10]')).hits[0]).toMatchObject({
      property: 'score',
      snippet: { text: 'score: 9' },
    });
  });

  test('sorting is by number, with notes that lack the property last', async () => {
    const sorted = (by, descending) => search('path:wine', { sort: { by, descending } });
    expect((await sorted('score', false)).hits.map((hit) => hit.sortValue)).toEqual(['9', '93', '100']);
    expect((await sorted('price', true)).hits.map((hit) => hit.title)).toEqual([
      'Barolo',
      'Chablis',
      'Rioja',
    ]);
    expect((await sorted('price', false)).hits.map((hit) => hit.title)).toEqual([
      'Chablis',
      'Barolo',
      'Rioja',
    ]);
    await expect(sorted('vintage', false)).rejects.toThrow('vintage');
    expect((await vault.find('pruned', { sort: { by: 'date' } }))[0]).toBe('diary/2019-04-02.md');
  });

  test('keys and values are listed', async () => {
    expect(await vault.engine.propertyKeys('sco')).toEqual([{ value: 'score', notes: 3 }]);
    expect(await vault.engine.propertyValues('Region', 'on')).toEqual([
      { value: 'Piedmont', notes: 1 },
      { value: 'Yonne', notes: 1 },
    ]);
  });
});

describe('links', () => {
  const linking = ['deep/er/page', 'gift', 'nick', 'roam.org', 'visit'];
  test.for([
    ['links:"nora vale"', linking],
    ['links:Nono', linking],
    ['links:"people/Nora Vale.md"', linking],
    ['links:"Swarm season"', ['nick']],
    ['links:a/Plan', ['a/from', 'b/across']],
    ['links:Plan', ['a/from', 'b/across', 'b/from']],
  ])('%s', async ([query, expected]) => expect(await names(query)).toEqual(expected));

  test('an incoming link comes with its sentence, or its property', async () => {
    const { total, links } = await vault.engine.incomingLinks({
      path: vault.path('people/Nora Vale.md'),
      part: null,
    });
    const shown = Object.fromEntries(links.map((link) => [vault.nameOf(link), link.snippet.text]));
    expect(total).toBe(5);
    expect(shown).toMatchObject({
      'visit.md': 'We had tea with Nora Vale by the stove.',
      'gift.md': 'recipient: Nora Vale',
      'deep/er/page.md': 'Read her notes.',
    });
  });

  test('links follow a rename, and a path from the top beats a neighbour', async () => {
    const own = await indexedVault({
      'x/Draft.md': 'Text.',
      'x/from.md': 'See [[Final]] and [[Top]].',
      'x/Top.md': '',
      'Top.md': '',
    });
    const from = { path: own.path('x/from.md'), part: null };
    expect(await own.engine.resolveLink(from, 'Final')).toBeNull();
    renameSync(own.path('x/Draft.md'), own.path('x/Final.md'));
    await own.index();
    expect(
      (await own.engine.incomingLinks({ path: own.path('x/Final.md'), part: null })).links,
    ).toMatchObject([from]);
    const resolved = (target) => own.engine.resolveLink(from, target).then(own.nameOf);
    expect([
      await resolved('Top'),
      await resolved('./Top'),
      await resolved('Top.md'),
      await resolved('#here'),
    ]).toEqual(['Top.md', 'x/Top.md', 'x/Top.md', 'x/from.md']);
  });
});

test('a task is the snippet', async () => {
  expect(await names('task:open')).toEqual(['agenda.org', 'chores']);
  expect(await names('task:done -task:open')).toEqual(['old']);
  const shown = async (query) => (await search(query)).hits[0];
  expect(await shown('fence task:open')).toMatchObject({
    line: 5,
    snippet: { text: expect.stringMatching(/mend the fence$/) },
  });
  expect((await shown('task:done type:org')).snippet.text).toMatch(/file the return$/);
});

test('AND requires both sides, and OR binds first', async () => {
  expect(await names('fence AND gravel')).toEqual(['chores']);
  expect(await names('vine OR oven AND pruned')).toEqual([`diary/${dayOf(1)}`]);
  expect(await names('gravel AND')).toEqual(['chores']);
});

describe('dates', () => {
  test('in filters', async () => {
    expect(await names('date:"November 2019"')).toEqual(['diary/2019-11-20', 'diary/2019-11-21']);
    expect(await names('date:yesterday')).toEqual([`diary/${dayOf(1)}`]);
    expect((await search('before:"May 2019"')).notices).toEqual([
      { kind: 'date-filter', text: 'before:"May 2019"', message: 'Only notes dated before 1 May 2019.' },
    ]);
    await expect(search('date:someday')).rejects.toThrow('date:someday');
  });

  test('in free text, a date lifts the notes that match the rest, and hides none', async () => {
    const query = 'pruned in November 2019';
    const { hits, notices } = await search(query);
    const plain = await search(query, { dates: false });
    expect(hits.slice(0, 2).map(vault.nameOf)).toEqual(['diary/2019-11-20.md', 'diary/2019-04-02.md']);
    expect(hits.map(vault.nameOf).sort()).toEqual(plain.hits.map(vault.nameOf).sort());
    expect(notices).toMatchObject([
      { kind: 'date', text: 'in November 2019', query: 'pruned after:2019-11-01 before:2019-12-01' },
    ]);
    expect([vault.nameOf(plain.hits[0]), plain.notices]).toEqual(['diary/2019-04-02.md', []]);
  });

  test("a date's words are not taken for misspellings", async () => {
    expect((await search('pruned gestern')).corrections).toEqual([]);
    expect((await search('pruned gestern', { dates: false })).corrections).toEqual([
      { from: 'gestern', to: 'western' },
    ]);
  });

  test('a date alone finds the notes of that time', async () => {
    expect((await vault.find('what did I do yesterday'))[0]).toBe(`diary/${dayOf(1)}.md`);
  });
});

test.for([
  ['lock folder:gitlab', 'empty-filter', 'lock path:gitlab-runners'],
  ['tag:celar', 'empty-filter', 'tag:cellar'],
  ['[region:Piemont] red', 'empty-filter', '[region:Piedmont] red'],
  ['type:red', 'empty-filter', '[type:red]'],
  ['task:opne', 'empty-filter', 'task:open'],
  ['links:"Nora Vail"', 'empty-filter', 'links:"Nora Vale"'],
  ['tag:zzzz', 'empty-filter', undefined],
  ['which notes link to Nora Vale?', 'suggestion', 'links:"Nora Vale"'],
  ['wines scored at least 90', 'suggestion', 'wines [score:>=90]'],
  ['priced under 20', 'suggestion', '[price:<20]'],
  ['[scroe:9]', 'suggestion', '[score:9]'],
  ['unfinished tasks fence', 'suggestion', 'task:open fence'],
])('%s gets a notice', async ([typed, kind, query]) => {
  expect((await search(typed)).notices.map((notice) => [notice.kind, notice.query])).toEqual([[kind, query]]);
});

test.for(['bees score:', 'bees [score:', 'bees tag:', 'bees -tag:zzzz', 'bees 93'])(
  '%s gets none',
  async (query) => {
    expect(await search(query)).toMatchObject({
      notices: [],
      hits: expect.arrayContaining([expect.anything()]),
    });
  },
);

test.for([
  ['wines I scored 90 or more', ['wine/Barolo.md', 'wine/Chablis.md']],
  ['who links to Nora Vale', ['deep/er/page.md', 'gift.md', 'nick.md', 'roam.org', 'visit.md']],
  ['open tasks gravel', ['chores.md']],
  ['my open tasks', ['agenda.org', 'chores.md']],
  ['journal from November 2019', ['diary/2019-11-20.md', 'diary/2019-11-21.md']],
  ['diary from October 2019', ['diary/2019-10-02.md']],
  ['mein Tagebuch vom November 2019', ['diary/2019-11-20.md', 'diary/2019-11-21.md']],
])('"%s" puts first the notes that it describes', async ([query, first]) => {
  expect((await vault.find(query)).slice(0, first.length).sort()).toEqual(first);
});

test.for(['how to link to Nora Vale', 'how do I list open tasks', 'open tasks return'])(
  '%s is searched as it is',
  async (query) => {
    const { hits } = await search(query, { explain: true });
    expect(hits.map(({ explain }) => explain.standing)).not.toContain('described');
  },
);

test("another language's function word is a subject in English", async () => {
  const { hits } = await search('car in November 2019', { explain: true });
  expect(hits.map(({ explain }) => explain.standing)).not.toContain('dated');
});
