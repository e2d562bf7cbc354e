import { readFileSync, rmSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { hasModel } from '../support/model.ts';
import { describeWithShared } from '../support/shared.ts';
import { createVault } from '../support/vault.ts';

// A crowd is embedded at the lowest priority, behind the other tests.
const STARVED = { timeout: 240_000 };

function testCases(path) {
  const { cases, filler } = JSON.parse(readFileSync(path, 'utf8'));
  // One engine for all, so that the model is loaded once.
  const vault = createVault({});
  afterAll(() => vault.dispose());
  test.for(cases)(
    '$name',
    STARVED,
    async ({ files, crowd, alone, query, weights, modes, expect: wanted }) => {
      const crowded = Array.from({ length: crowd?.count ?? 0 }, (_, n) =>
        [crowd.path, crowd.text].map((text) => text.replaceAll('{n}', n)),
      );
      const tried = (modes ?? ['fts', 'hybrid']).filter((mode) => hasModel || mode === 'fts');
      rmSync(vault.notes, { recursive: true });
      vault.write({ ...(alone ? {} : filler), ...Object.fromEntries(crowded), ...files });
      onTestFinished(() => vault.engine.removeFolder(vault.notes));
      await vault.index({ embed: tried.some((mode) => mode !== 'fts') });
      for (const mode of tried) {
        const { hits, modeUsed } = await vault.engine.search({ query, mode, weights, limit: 20 });
        const names = hits.map(vault.nameOf);
        expect(modeUsed).toBe(mode);
        if (wanted.first) expect(names[0], mode).toBe(wanted.first);
        if (wanted.only) expect(names.toSorted(), mode).toEqual(wanted.only.toSorted());
        for (const name of wanted.has ?? []) expect(names, mode).toContain(name);
        for (const name of wanted.absent ?? []) expect(names, mode).not.toContain(name);
        if (wanted.line) expect(hits[0].line, mode).toBe(wanted.line);
        if (wanted.highlight) {
          const { text, ranges } = hits[0].snippet;
          expect(
            ranges.map((range) => text.slice(...range)),
            mode,
          ).toContain(wanted.highlight);
        }
      }
    },
  );
}

// Cases modelled on faults reported against other tools. They live beside the public test data.
describeWithShared('reported cases', 'search-cases.json', testCases);
describeWithShared('names, properties, links, dates and languages', 'finding-cases.json', testCases);
