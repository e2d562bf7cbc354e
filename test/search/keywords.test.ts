import { describe, expect, test } from 'vitest';
import { FILLER, indexedVault, paragraphs } from '../support/vault.ts';

const vaultOf = (files) => indexedVault({ ...FILLER, ...files }, { indexThread: false });
const marked = ({ text, ranges }) => ranges.map((range) => text.slice(...range));

describe('the right note comes first', () => {
  test.for([
    ['an id', 'ABC-17', 'Ticket 17 in ABC.', 'We closed ABC-17 after a long talk about the routers.'],
    [
      'snake case',
      'max_retry_count',
      'The max retry count.',
      'Set max_retry_count in the file before the first start.',
    ],
    ['camel case', 'getUserName', 'Get the user name.', 'Call getUserName once the session is open.'],
    ['an address', 'ann@example.org', 'Ann, example, org.', 'Write to ann@example.org about the flat.'],
    ['a version', '10.2.1', 'Version 1.2.10.', 'We moved to version 10.2.1 in May.'],
    ['part of a path', 'etc/hosts', 'Hosts, guests etc.', 'Edit /private/etc/hosts as root.'],
    ['F#', 'F#', 'Plan F.', 'Pattern matching in F# is neat.'],
    ['a dot file', '.env', 'The env.', 'Secrets go in .env and nowhere else.'],
    [
      'near words',
      'garden wall',
      'The garden is one thing and what we said about it all is a wall.',
      'It is one thing and what we said about it all is a wall garden the.',
    ],
    ['a stop word that matters', 'vitamin a', 'A vitamin D.', 'Carrots have vitamin A.'],
    ['a title', 'boiler', 'We talked of the boiler.', '---\ntitle: Boiler\n---\nWe talked of this and that.'],
    ['a heading', 'boiler', 'Intro\n\nBoiler\n\nWe talked.', 'Intro\n\n## Boiler\n\nWe talked.'],
    [
      'a whole word over a longer one',
      'cat',
      'Catalogue, catalogue, catalogue.',
      'We fed the cat in the morning.',
    ],
    [
      'a typed word over a corrected one',
      'roof restuarant',
      'Restaurant, restaurant.',
      `The roof. ${paragraphs(8)}`,
    ],
  ])('%s', async ([, query, wrong, right]) => {
    const vault = await vaultOf({ 'a.md': wrong, 'b.md': right });
    expect((await vault.find(query))[0]).toBe('b.md');
  });
});

describe('a word is found and highlighted as the note spells it', () => {
  test.for([
    ['invoice', 'The bug is in sendInvoiceMail.', 'Invoice'],
    ['retry', 'Set max_retry_count.', 'retry'],
    ['javascript', 'All about JavaScript.', 'JavaScript'],
    ['swimm', 'We went swimming.', 'swimming'],
    ['swimm*', 'We went swimming.', 'swimming'],
    ['micro* zzz', 'A microscope.', 'microscope'],
    ['studies', 'She studied hard.', 'studied'],
    ['neccessary', 'It is necessary.', 'necessary'],
    ['hte gardne', 'In the garden.', 'garden'],
    ['ecole', 'À l’école.', 'école'],
    ['会議', '明日の会議は十時からです。', '会議'],
    ['猫', '我家的猫很胖', '猫'],
    ['학교에서', '나는 학교에 간다', '학교에'],
    ['โรงเรียน', 'ฉันไปโรงเรียนทุกวัน', 'โรงเรียน'],
    ['pdf', '请把PDF文件发给我', 'PDF'],
    ['किताब', 'यह किताब अच्छी है', 'किताब'],
    ['office', '🎉 the ｏｆｆｉｃｅ party', 'ｏｆｆｉｃｅ'],
    ['🦊', 'Saw a 🦊 today', '🦊'],
  ])('%s', async ([query, text, highlight]) => {
    const vault = await vaultOf({ 'note.md': text });
    const { hits } = await vault.engine.search({ query, mode: 'fts' });
    expect(hits.map(vault.nameOf)).toEqual(['note.md']);
    expect(marked(hits[0].snippet)).toEqual([highlight]);
  });
});

test('a correction is reported, and can be turned off', async () => {
  const vault = await vaultOf({ 'a.md': 'The mortgage is due.' });
  const { corrections } = await vault.engine.search({ query: 'Mortgaeg due', mode: 'fts' });
  expect(corrections).toEqual([{ from: 'Mortgaeg', to: 'mortgage' }]);
  expect(await vault.find('mortgaeg', { correct: false })).toEqual([]);
  expect(await vault.find('"mortgaeg"')).toEqual([]);
});

describe('constraints hold for the whole note', () => {
  const files = {
    'Work Notes/2024-03-05 plan.md': '---\ntags: [Project/Apollo]\n---\n# Launch plan\n\nA red tape budget.',
    'homework/sums.txt': 'A budget for running shoes.',
    'work/long.md': `A budget.\n\n${paragraphs(400)}\n\nStill a draft, with red tapes. #projects`,
    'work/old.md': '---\ndate: 2020-01-01\n---\nThe budget to run shoe shops.',
  };
  const [plan, sums, long, old] = Object.keys(files);
  test('each kind', async () => {
    const vault = await vaultOf(files);
    const cases = {
      '"red tape"': [plan],
      '"running shoes"': [sums],
      'budget -"running shoes"': [plan, long, old],
      'budget -drafts': [plan, sums, old],
      'budget -dra*': [plan, sums, old],
      '"red tape" OR "run shoe"': [plan, old],
      'budget #project': [plan],
      'budget -tag:project/apollo': [sums, long, old],
      'budget path:work': [long, old],
      'budget path:"work notes"': [plan],
      'budget path:work/old.md': [old],
      [`budget path:"${vault.path('homework')}"`]: [sums],
      'budget title:launch': [plan],
      'budget ext:TXT': [sums],
      'budget after:2024-03 before:2024-03-06': [plan],
      'budget before:2024-03-05': [old],
      'tag:projects OR ext:txt': [sums, long],
    };
    for (const [query, expected] of Object.entries(cases)) {
      expect((await vault.find(query)).sort(), query).toEqual(expected.toSorted());
    }
  });

  test('filters alone list the newest first', async () => {
    const vault = await vaultOf(files);
    expect(await vault.find('before:2025')).toEqual([plan, old]);
  });

  test('a phrase is found wherever the note was cut', async () => {
    const words = Array.from({ length: 2500 }, (_, i) => `w${i}`);
    const vault = await vaultOf({ 'line.txt': words.join(' ') });
    for (let i = 0; i + 6 <= words.length; i += 5) {
      expect(await vault.find(`"${words.slice(i, i + 6).join(' ')}"`, { refs: true })).toEqual(['line.txt']);
    }
  });
});

test('a hit opens at its best line, and gives further passages on request', async () => {
  const text = `A lantern.\n\n${paragraphs(300)}\n\nThe brass lantern hangs here.\n\n${paragraphs(300)}`;
  const vault = await vaultOf({ 'long.md': text, 'short.md': 'Brass polish.' });
  const { hits } = await vault.engine.search({ query: 'brass lantern', mode: 'fts', passages: 3 });
  const hit = hits.find((each) => vault.nameOf(each) === 'long.md');
  expect(hits).toHaveLength(2);
  expect(hit.line).toBe(text.split('\n').indexOf('The brass lantern hangs here.') + 1);
  expect(hit.morePassages.map(({ line }) => line)).toEqual([1]);
  expect((await vault.engine.readNote(hit.path)).text.trimEnd()).toBe(text);
});

test('links, facets and highlights serve the preview', async () => {
  const vault = await vaultOf({
    'a/from.md': 'Start. #trip/rome',
    'a/Target.md': 'Near. #trip',
    'b/Target.md': '---\naliases: [Far Away]\n---\nFar.',
  });
  const resolve = async (target) =>
    (await vault.engine.resolveLink({ path: vault.path('a/from.md'), part: null }, target))?.path ?? null;
  expect(await resolve('target#Heading')).toBe(vault.path('a/Target.md'));
  expect(await resolve('../b/Target.md')).toBe(vault.path('b/Target.md'));
  expect(await resolve('far away')).toBe(vault.path('b/Target.md'));
  expect(await resolve('nowhere')).toBeNull();
  expect(await vault.engine.facets('tag', 'tri')).toEqual([
    { value: 'trip', notes: 2 },
    { value: 'trip/rome', notes: 1 },
  ]);
  expect(await vault.engine.highlight('start -far', ['It Started far.'])).toEqual([[[3, 10]]]);
});

test('a query of stop words alone finds them in a row, among thousands of notes that have each', async () => {
  const crowd = Array.from({ length: 3100 }, (_, i) => [`${i}.md`, `Who took the ladder, number ${i}?`]);
  const vault = await indexedVault({
    ...Object.fromEntries(crowd),
    'band.md': 'Saw The Who at Leeds.',
    'one.md': 'Who?',
  });
  expect((await vault.find('the who'))[0]).toBe('band.md');
  expect(await vault.find('the who path:one')).toEqual(['one.md']);
});

test('an everyday word that is in no note is not taken for a misspelling', async () => {
  const vault = await indexedVault({ 'a.md': 'Read the root certificate in the light.' });
  for (const query of ['roof', 'bread', 'flight']) {
    expect(await vault.engine.search({ query, mode: 'fts' })).toMatchObject({ hits: [], corrections: [] });
  }
  expect(await vault.find('certficate')).toEqual(['a.md']);
});

test('nor is a place, or a word with two more letters', async () => {
  const vault = await indexedVault({
    'a.md': 'Spawn a portal in the listen loop, if necessary. Use Merlin.',
  });
  for (const query of ['Portugal', 'spain', 'berlin', 'Lichsten']) {
    expect(await vault.engine.search({ query, mode: 'fts' })).toMatchObject({ hits: [], corrections: [] });
  }
  expect(await vault.find('neccessarry')).toEqual(['a.md']);
});

test('front matter values are found, and shown as the snippet', async () => {
  const film = (director) =>
    `---\nDirector: "[[${director}]]"\ncast:\n  - "[[Ford|Harrison Ford]]"\n  - Sean Young\n---\nRain.`;
  const vault = await indexedVault({ 'film.md': film('Ridley Scott') });
  for (const [query, match] of [
    ['ridley', 'Ridley'],
    ['"harrison ford"', 'Harrison Ford'],
    ['young', 'Young'],
  ]) {
    const { hits } = await vault.engine.search({ query, mode: 'fts' });
    expect(hits.map(({ snippet }) => marked(snippet))).toEqual([[match]]);
  }
  vault.write({ 'film.md': film('Denis Villeneuve') });
  await vault.index();
  expect(await vault.find('ridley')).toEqual([]);
  expect(await vault.find('villeneuve')).toEqual(['film.md']);
});
