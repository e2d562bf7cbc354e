import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXTENSIONS } from '../../src-main/extract/formats.ts';

test('the manual lists every extension that is read', () => {
  const manual = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8');
  expect(EXTENSIONS.filter((extension) => !manual.includes(`\`.${extension}\``))).toEqual([]);
});
