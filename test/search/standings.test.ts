import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isConflictCopy } from '../../src-main/search/rank/conflict-copies.ts';
import { hasModel } from '../support/model.ts';
import { createVault, FILLER, paragraphs, type Vault } from '../support/vault.ts';

const BINARY = new Uint8Array([0, 1, 2, 3]);
const numbered = (count, name, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), content(n)]));
const COPY = "Wifi (Ann's conflicted copy 2024-05-06).md";
const MODES = hasModel ? ['fts', 'hybrid', 'vector'] : ['fts'];

let vault: Vault;
beforeAll(async () => {
  vault = createVault({
    ...FILLER,
    'Canoe.md': 'Bought in 2019.',
    'Canoe trips by canoe.md': 'A canoe trip: pack the canoe, and carry the canoe to the lake.',
    'x1.md': '---\naliases: [Green Boat]\n---\nMoored at the quay.',
    'Green boat paint for a green boat.md': 'The green boat needs green boat paint.',
    'Wifi.md':
      '# Wifi\n\nSince the engineer came and moved the router into the hall, the password is on the fridge.',
    [COPY]: '# Wifi\n\nWifi password hunter2.',
    'Templates/Retro.md':
      '---\ndate: {{date}}\n---\n# Retro\n\n## Went well\n\n- \n\n## Actions\n\nOwner: {{name}}\n',
    'Sprint 12.md': `${paragraphs(4)}\n\nIn the retro we agreed on two actions.`,
    'Templates/Jinja.md': `Macros are the functions of this language. ${paragraphs(3)}`,
    ...numbered(
      30,
      (n) => `shots/Diagram ${n}.xcf`,
      () => BINARY,
    ),
    'shots/about.md': `${paragraphs(4)}\n\nEach diagram has a source file.`,
    'Warranty kettle 2024.xcf': BINARY,
    ...numbered(
      45,
      (n) => `log/${n}.md`,
      (n) => `The heron stood still. ${'Then it rained. '.repeat(n)}`,
    ),
    'Gutter quote.md': `# Autumn\n\nThe builder will send his figure for the work on the eaves once he has measured.\n\n${paragraphs(30)}\n\nThe gutter is zinc.`,
    'Fence repair.md': `# Fence repair\n\nTwo posts came down in the gale.\n\n${paragraphs(6)}\n\nThe cost of the repair depends on the timber.`,
    'rows.md': `The lid was blue and the old jar was of glass.\n\n${paragraphs(30)}\n\nA blue glass jar stood there.`,
    'long.md':
      'The committee met on a grey afternoon and went through the minutes of the previous session in some detail. ' +
      'Several members asked for the agenda to be sent out earlier, and the secretary promised to see to that. ' +
      'There was a short break for tea. The treasurer said that her puppy had been sick and had to go to the vet. ' +
      'The meeting closed at five.',
  });
  await vault.index({ embed: hasModel });
}, 60_000);
afterAll(() => vault.dispose());

describe.for(MODES)('%s', (mode) => {
  const find = (query) => vault.find(query, { mode, limit: 100 });

  test('the note that is called the query comes first, and the score is still the formula', async () => {
    expect((await find('canoe'))[0]).toBe('Canoe.md');
    expect((await find('green-boat'))[0]).toBe('x1.md');
    const { hits, alpha } = await vault.engine.search({ query: 'Canoe', mode, explain: true });
    expect(hits.map(({ explain }) => explain.standing).slice(0, 2)).toEqual(['named', undefined]);
    expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
    for (const { score, explain } of hits)
      expect(score).toBeCloseTo(alpha * explain.keyword + (1 - alpha) * explain.meaning, 9);
  });

  test('a conflict copy is labelled, and ranks below its original unless it alone has the words', async () => {
    for (const query of ['wifi', 'wifi password']) {
      const { hits } = await vault.engine.search({ query, mode });
      const both = hits.filter(({ title }) => title === 'Wifi');
      expect(both.map((hit) => [vault.nameOf(hit), hit.conflictCopy])).toEqual([
        ['Wifi.md', false],
        [COPY, true],
      ]);
    }
    expect((await find('password hunter2'))[0]).toBe(COPY);
  });

  test.skipIf(mode === 'vector')(
    'an empty template ranks below real notes, unless it is asked for',
    async () => {
      for (const query of ['retro', 'retro actions']) expect((await find(query))[0]).toBe('Sprint 12.md');
      const both = (await find('retro owner')).filter((name) => /Retro|Sprint/.test(name));
      if (mode === 'fts') expect(both).toEqual(['Sprint 12.md', 'Templates/Retro.md']);
      expect(await find('retro')).toContain('Templates/Retro.md');
      expect((await find('retro template'))[0]).toBe('Templates/Retro.md');
      expect((await find('jinja'))[0]).toBe('Templates/Jinja.md');
    },
  );

  test.skipIf(mode === 'vector')('a file known by name is found by it, and crowds out no note', async () => {
    expect((await find('diagram'))[0]).toBe('shots/about.md');
    expect((await find('diagram 7'))[0]).toBe('shots/Diagram 7.xcf');
    expect((await find('kettle warranty'))[0]).toBe('Warranty kettle 2024.xcf');
  });

  test('pages follow each other, and the total covers them', async () => {
    const page = (offset, limit) => vault.engine.search({ query: 'heron', mode, offset, limit, refs: true });
    const whole = await page(0, 100);
    const pages = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((n) => page(9 * n, 9)));
    expect(pages.flatMap(({ hits }) => hits)).toEqual(whole.hits);
    expect(whole).toMatchObject({ total: whole.hits.length, totalIsLowerBound: false });
    expect(pages[0].total).toBeGreaterThanOrEqual(45);
    if (mode === 'fts') expect(pages[0]).toMatchObject({ total: 45, totalIsLowerBound: false });
  });
});

test('files known by name stay out of listings and related notes, unless their type is asked for', async () => {
  expect(await vault.find('path:shots')).toEqual(['shots/about.md']);
  expect((await vault.find('after:2000', { limit: 200 })).filter((name) => name.endsWith('.xcf'))).toEqual(
    [],
  );
  expect((await vault.engine.search({ query: 'ext:xcf' })).total).toBe(31);
  const { hits } = await vault.engine.related({ path: vault.path('shots/about.md'), limit: 200 });
  expect(hits.filter(({ nameOnly }) => nameOnly)).toEqual([]);
});

describe('snippets', () => {
  test('pass over a heading that only repeats the title', async () => {
    const snippetFor = async (query) => (await vault.engine.search({ query, mode: 'fts' })).hits[0].snippet;
    expect((await snippetFor('fence repair cost')).text).toContain('The cost of the repair');
    expect((await snippetFor('fence')).ranges).toEqual([[0, 5]]);
  });

  const first = async (query, mode = 'hybrid') => (await vault.engine.search({ query, mode })).hits[0];

  test("show the query's words where the text has any", async () => {
    expect((await first('gutter quote estimate')).snippet.text).toContain('The gutter is zinc.');
  });

  test('show words in a row before scattered ones', async () => {
    expect((await first('blue glass jar')).snippet.text).toContain('A blue glass jar');
  });

  test.skipIf(!hasModel)('start at the closest sentence of a match by meaning', async () => {
    const hit = await first('dog illness veterinarian');
    expect(vault.nameOf(hit)).toBe('long.md');
    expect(hit.snippet.text).toMatch(/^The treasurer said/);
  });

  test.skipIf(!hasModel)('only a faint match by meaning alone is weak', async () => {
    const { hits } = await vault.engine.search({ query: 'kayak paddling', explain: true });
    const [weak, close] = [true, false].map((is) =>
      hits.filter((hit) => hit.weak === is).map((hit) => hit.explain.cosine),
    );
    expect(Math.max(...weak)).toBeLessThan(Math.min(...close));
    expect([weak.length > 0, close.length > 0]).toEqual([true, true]);
    expect((await vault.engine.search({ query: 'zinc' })).hits[0].weak).toBe(false);
  });
});

test.for([
  'todo.sync-conflict-20230405-101112-K3JD9QA.org',
  "todo (Bo's conflicted copy 2023-04-05).md",
  'todo (conflicted copy 2023-04-05 101112).md',
  'todo (Conflicted copy iPhone 202304051011).md',
  'todo (In Konflikt stehende Kopie von Bo 2023-04-05).md',
  'todo_conflict-20230405-101112.md',
  'todo (SFConflict bo@example.org 2023-04-05-10-11-12).md',
  'todo-DESKTOP-4F7K2QP.md',
])('%s is a conflict copy', (name) => expect(isConflictCopy(`/notes/${name}`)).toBe(true));

test.for([
  'Merge conflict.md',
  'Conflict (film).md',
  'Syria (conflict).md',
  'setup-desktop-ubuntu22.md',
  'x (conflicted copy 1)/a.md',
])('%s is none', (name) => expect(isConflictCopy(`/notes/${name}`)).toBe(false));
