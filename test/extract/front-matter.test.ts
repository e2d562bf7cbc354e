import { describe, expect, test } from 'vitest';
import { day, extract } from './support.ts';

const withFront = (front) => extract('a.md', `---\n${front}\n---\nBody.`);

test('front matter gives the properties and leaves its lines empty', async () => {
  const front = 'title: Roof\naliases: [Slates, Top floor]\ntags: [home, money/quotes]\ndate: 2024-03-04';
  expect(await withFront(`${front}\nimportance: vital\nauthor: Ann`)).toMatchObject({
    title: 'Roof',
    aliases: ['Slates', 'Top floor'],
    properties: [
      { key: 'date', type: 'date', value: '2024-03-04' },
      { key: 'author', type: 'text', value: 'Ann' },
    ],
    tags: ['home', 'money/quotes'],
    date: day(2024, 3, 4),
    importance: 0.9,
    text: `${'\n'.repeat(8)}Body.`,
    headings: [],
    pageStarts: [],
    warnings: [],
  });
});

test.each([
  'tags: [a, b]',
  'Tags: a, b',
  'TAG: a b',
  'tags: #a #b',
  'tags: "#a, #b"',
  'tags:\n  - a\n  - #b',
  'tags:\n- "[[a]]"\n- b\n- A\n-',
  'tags:\n\t- a\n\t- b',
  'tags: [#a, #b]',
])('tags written as %j', async (front) => expect((await withFront(front)).tags).toEqual(['a', 'b']));

test('a title keeps its spelling', async () => {
  expect((await withFront('title: 1.10')).title).toBe('1.10');
  expect((await withFront('title: No')).title).toBe('No');
});

test('TOML front matter is read', async () => {
  const note = await extract('a.md', '+++\ntitle = "Roof"\ntags = ["a", "b"]\ndate = 2024-03-04\n+++\nBody.');
  expect(note).toMatchObject({ title: 'Roof', tags: ['a', 'b'], date: day(2024, 3, 4), warnings: [] });
  expect(note.text.trim()).toBe('Body.');
});

describe('date', () => {
  test('date comes before created, and created before updated', async () => {
    const later = 'updated: 2024-03-06\nCreated_At: 2024-03-05';
    expect((await withFront(`${later}\ndate: 2024-03-04`)).date).toBe(day(2024, 3, 4));
    expect((await withFront(later)).date).toBe(day(2024, 3, 5));
    expect((await withFront('date:\nlast modified: 2024-03-06')).date).toBe(day(2024, 3, 6));
  });

  test.each(['01/02/2024', '24-03-04', '04-03-24', '24/03/04', '24.03.04', '24-03-04 09:30'])(
    '%s is not guessed',
    async (written) => {
      const { date, warnings } = await withFront(`date: ${written}`);
      expect(date).toBeNull();
      expect(warnings).toEqual([expect.stringMatching(`"${written}".*YYYY-MM-DD`)]);
    },
  );

  test.each(['15.03.24', '15/03/24', '03-15-24', '15-03-2024'])(
    '%s has one likely reading',
    async (written) => expect((await withFront(`date: ${written}`)).date).toBe(day(2024, 3, 15)),
  );

  test("a template's slot is neither a date nor a mistake", async () => {
    expect(await withFront('created: {{date}}\npublished: true')).toMatchObject({ date: null, warnings: [] });
  });
});

describe('importance', () => {
  test.each([
    ['Vital', 0.9],
    ['standard', 0.5],
    ['"TRIVIAL"', 0.2],
    ['0', 0],
    ['1', 1],
    ['.75', 0.75],
    ['0,75', 0.75],
  ])('%s', async (value, importance) =>
    expect(await withFront(`Importance: ${value}`)).toMatchObject({ importance, warnings: [] }),
  );

  test.each(['high', '5', '-0.1', 'constructor', 'true'])('%s gives a warning', async (value) =>
    expect(await withFront(`importance: ${value}`)).toMatchObject({
      importance: null,
      warnings: [expect.stringContaining(`"${value}"`)],
    }),
  );
});

describe('broken front matter', () => {
  test('keeps the body and the keys that can be read', async () => {
    const note = await withFront('title: Plan: [oops\ntags: [a, b\ndate: 2024-03-04');
    expect(note).toMatchObject({ title: 'Plan: [oops', tags: ['a', 'b'], date: day(2024, 3, 4) });
    expect(note.text.trim()).toBe('Body.');
    expect(note.warnings).toEqual([expect.stringContaining('not valid YAML')]);
  });

  test.each([
    '---\ntitle: Plan\n\nPaint the door.',
    '---\ntitle: Plan\nPaint the door.',
    '---\ntitle: Plan\n\nPaint the door.\n\n---\nMore.',
    '---\ntitle: Plan\n\nFriday: Paint the door.\nThen rest.\n\n---\nMore.',
  ])('with no closing line: %j', async (source) => {
    const note = await extract('a.md', source);
    expect(note.title).toBe('Plan');
    expect(note.text).toContain('Paint the door.');
    expect(note.warnings).toEqual([expect.stringContaining('no closing')]);
  });

  test('text between two rules is not front matter', async () => {
    const note = await extract('a.md', '---\nPaint the door.\n\n---\nMore.');
    expect(note.text).toContain('Paint the door.');
    expect(note.warnings).toEqual([]);
  });

  test('aliases that multiply are not expanded', async () => {
    const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(150)}]`);
    expect((await withFront(`k0: &k0 [x]\n${levels.join('\n')}\ntags: *k12`)).text.trim()).toBe('Body.');
  });
});
