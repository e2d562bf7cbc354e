import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openEngine } from '../../src-main/engine.ts';
import { createHome } from '../cli/dowser.ts';
import { modelDir } from '../support/model.ts';
import { describeWithShared } from '../support/shared.ts';
import { PATIENCE_MS } from './support.ts';

describeWithShared('what a household keeps', 'data/household.tsv', (table) => {
  const [, ...rows] = readFileSync(table, 'utf8')
    .trim()
    .split('\n')
    .map((row) => row.split('\t'));
  const home = createHome({});
  const engine = openEngine({ dataDir: home.dataDir, modelDir });
  beforeAll(() => home.run(['add', join(table, '../household')]), PATIENCE_MS);
  afterAll(() => engine.close().finally(home.dispose));

  test.each(rows)('%s is found by "%s"', async (file, phrase, title) => {
    for (const query of [phrase, `"${phrase}"`]) {
      const [first] = (await engine.search({ query })).hits;
      expect(basename(first.path)).toBe(file);
      if (title) expect(first.title).toBe(title);
    }
  });
});
