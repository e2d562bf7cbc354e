import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filtersIn, withoutFilters, withoutTerms } from '../../src-renderer/filters/query-text.ts';
import { markdownTree } from '../../src-renderer/preview/document/markdown.ts';
import { plainTree } from '../../src-renderer/preview/document/plain.ts';
import { textOf, toSections } from '../../src-renderer/preview/document/sections.ts';
import { oneAtATime } from '../../src-renderer/shared/pacing.ts';

test('a slow search is followed by one more, for the latest text', async () => {
  let text = 'a';
  const slow = Promise.withResolvers();
  const shown = [];
  const search = oneAtATime(async () => {
    const asked = text;
    if (asked === 'a') await slow.promise;
    shown.push(asked);
  });
  const searches = [search()];
  for (text of ['ab', 'abc']) searches.push(search());
  slow.resolve();
  await Promise.all(searches);
  expect(shown).toEqual(['a', 'abc']);
});

test('chips see the filters that the query asks for, and no others', () => {
  const query = 'TAG:a #b -tag:c "tag:d" #12 path:“Work Notes” tag:';
  expect(filtersIn(query, ['tag', 'path']).map(({ value }) => value)).toEqual(['a', 'b', 'Work Notes']);
});

test('taking a filter out leaves no stray OR', () => {
  const query = 'roof tag:a OR tag:b cost';
  const [a, b] = filtersIn(query, ['tag']);
  expect(withoutTerms(query, [a])).toBe('roof tag:b cost');
  expect(withoutTerms(query, [b])).toBe('roof tag:a cost');
  expect(withoutFilters(query)).toBe('roof cost');
  expect(withoutFilters('tag:a OR tag:b OR  tag:c')).toBe('');
});

test('cutting a note into sections loses no text', () => {
  const pieces = [
    'word ',
    '\n',
    '\n\n',
    '- item\n',
    '1. item\n',
    '> ',
    '```\n',
    '😀',
    '| a | b |\n|-|-|\n',
    '<div>',
  ];
  const run = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(1, 2, 40));
  const source = fc
    .array(run, { maxLength: 6 })
    .map((runs) => runs.map(([piece, times]) => piece.repeat(times)).join(''));
  fc.assert(
    fc.property(source, fc.constantFrom('', 'x'.repeat(17_000), 'a line\n'.repeat(3000)), (start, long) => {
      for (const tree of [markdownTree(start + long), plainTree(start + long, 1)]) {
        const whole = textOf(tree);
        expect(
          toSections(tree, 1)
            .sections.map(({ text }) => text)
            .join(''),
        ).toBe(whole);
      }
    }),
    { numRuns: 40 },
  );
});

test("Logseq's properties keep their lines, without its bookkeeping", () => {
  const tree = markdownTree('- A block\n  id:: 63bc6201\n  type:: book');
  expect(
    textOf(tree)
      .trim()
      .split(/\s*\n\s*/),
  ).toEqual(['A block', 'type:: book']);
  expect(JSON.stringify(tree)).toContain('"br"');
});

test('each section of a cut log knows the line on which it starts', () => {
  const log = Array.from({ length: 5000 }, (_, n) => `line ${n + 101}`).join('\n');
  const { sections } = toSections(plainTree(log, 101), 5100);
  expect(sections.length).toBeGreaterThan(3);
  for (const { text, blocks } of sections) expect(text.split('\n')[0]).toBe(`line ${blocks[0].line}`);
});

test("a spreadsheet's rows become a table that knows their lines", () => {
  const tree = plainTree('Cups\nTeam\tWon\nLeafs\t13\n\nEnd', 1, true);
  expect(tree.children.map(({ tagName }) => tagName)).toEqual(['p', 'table', 'p']);
  const [{ text, blocks }] = toSections(tree, 5).sections;
  expect(blocks.map(({ line, offset }) => [line, text.slice(offset).split('\n')[0]])).toEqual([
    [1, 'Cups'],
    [2, 'Team'],
    [3, 'Leafs'],
    [5, 'End'],
  ]);
});
