import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { onTestFinished } from 'vitest';
import { type EngineOptions, openEngine } from '../../src-main/engine.ts';
import { modelDir } from './model.ts';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder of notes, a data folder and an engine on them. The caller disposes of it. */
export function createVault(files: Files, options: EngineOptions = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-test-')));
  const notes = join(base, 'vault');
  const dataDir = join(base, 'data');
  mkdirSync(notes);
  writeFiles(notes, files);
  const engine = openEngine({ dataDir, modelDir, ...options });
  const nameOf = (hit: { path: string }) => relative(notes, hit.path).replaceAll(sep, '/');
  return {
    base,
    notes,
    dataDir,
    engine,
    nameOf,
    path: (name: string) => join(notes, name),
    write: (more: Files) => writeFiles(notes, more),
    async index({ embed = false } = {}) {
      await engine.addFolders([notes]);
      return engine.index({ embed });
    },
    /** The names of the hits, by keyword unless the request says otherwise. */
    async find(query: string, request = {}) {
      return (await engine.search({ query, mode: 'fts', ...request })).hits.map(nameOf);
    },
    async dispose() {
      await engine.close();
      rmSync(base, { recursive: true, force: true });
    },
  };
}

export type Vault = ReturnType<typeof createVault>;

/** An indexed vault that lasts for the running test. */
export async function indexedVault(
  files: Files,
  { embed = false, ...options }: EngineOptions & { embed?: boolean } = {},
) {
  const vault = createVault(files, options);
  onTestFinished(() => vault.dispose());
  await vault.index({ embed });
  return vault;
}

/** Notes on unrelated subjects, so that a word in one note is rare. */
export const FILLER: Files = {
  'other/bread.md': 'Let the dough rise overnight in a cold kitchen.',
  'other/chess.md': 'Castle early and keep the bishops on long diagonals.',
  'other/camera.md': 'A wide aperture blurs the background of a portrait.',
  'other/knots.md': 'The bowline makes a loop that will not slip.',
  'other/stars.md': 'Orion rises after midnight in the autumn.',
  'other/paint.md': 'Sand the door lightly between coats of varnish.',
};

export const paragraphs = (count: number, text = 'An ordinary remark about nothing much') =>
  Array.from({ length: count }, (_, i) => `${text}, number ${i}.`).join('\n\n');
