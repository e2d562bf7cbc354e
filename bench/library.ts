// The notes that the benchmark searches, with Dowser's index of them. Embedding is slow, so it is kept.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { EngineApi } from '../src-main/contract/engine-api.ts';
import { type EngineOptions, openEngine } from '../src-main/engine.ts';
import { Connection } from '../src-main/store/database.ts';
import { allNoteIds, loadBlocks, noteById } from '../src-main/store/note-reads.ts';
import type { Block, StoredNote } from '../src-main/store/records.ts';
import { PASSAGES_PER_BLOCK } from '../src-main/store/schema.ts';
import { modelInput } from '../src-main/text/passages.ts';
import { unpack, vaultNames } from './files.ts';
import type { Options } from './options.ts';
import { count } from './report.ts';
import { CACHE, say } from './support.ts';

export const LIBRARY = { notes: join(CACHE, 'library', 'notes'), data: join(CACHE, 'library', 'data') };

/** Tiny command summaries in many languages, which would be most of the notes. */
const NOT_PROSE = 'tldr';

export interface EmbeddedPassage {
  id: number;
  path: string;
  /** What the model read: the passage under its title and heading. */
  text: string;
  vector: Float32Array;
}

export async function withEngine<T>(
  dataDir: string,
  work: (engine: EngineApi) => Promise<T>,
  options: EngineOptions = {},
): Promise<T> {
  const engine = openEngine({ dataDir, ...options });
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}

export function withIndex<T>(dataDir: string, work: (db: Connection) => T): T {
  const db = Connection.forReading(dataDir);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** Notes that are already there are taken as they stand, unless further vaults are named. */
export async function ensureLibrary(options: Options): Promise<void> {
  if (options.vaults || !existsSync(LIBRARY.notes)) {
    for (const vault of options.vaults ?? vaultNames(options).filter((name) => name !== NOT_PROSE))
      unpack(options, vault, LIBRARY.notes);
  }
  await withEngine(LIBRARY.data, async (engine) => {
    say('Bringing the library up to date; the first time, that embeds every passage');
    await engine.addFolders([LIBRARY.notes]);
    const { notices } = await engine.index({ embed: true });
    if (notices.length > 0) throw new Error(notices.join(' '));
  });
}

export async function describeIndex(dataDir: string, vaults = readdirSync(LIBRARY.notes)): Promise<string> {
  const { notes, passages } = await withEngine(dataDir, (engine) => engine.status());
  return `${count(notes)} notes, ${count(passages)} passages (${vaults.join(', ')})`;
}

/** Changes whenever the passages or their model do, and with them whatever was built from them. */
export function stampOf(dataDir: string): string {
  return withIndex(dataDir, (db) =>
    JSON.stringify([
      db.state().model,
      db.tuples('SELECT count(*), sum(id), sum(hash % 1000003) FROM passages'),
    ]),
  );
}

export function vectorByHash(db: Connection, hash: number): Float32Array | undefined {
  const bytes = db.value<Buffer>('SELECT vector FROM vectors WHERE hash = ?', hash);
  return bytes && new Float32Array(new Uint8Array(bytes).buffer);
}

export function* notesOf(db: Connection): Generator<StoredNote & { content: Block[] }> {
  for (const id of allNoteIds(db)) {
    const note = noteById(db, id)!;
    yield { ...note, content: loadBlocks(db, note) };
  }
}

export function* passagesOf(dataDir: string): Generator<EmbeddedPassage> {
  const db = Connection.forReading(dataDir);
  try {
    for (const { path, title, firstBlock, content } of notesOf(db)) {
      for (const [i, block] of content.entries()) {
        for (const [place, passage] of block.passages.entries()) {
          const id = (firstBlock + i) * PASSAGES_PER_BLOCK + place;
          const vector = vectorByHash(db, db.value<number>('SELECT hash FROM passages WHERE id = ?', id)!);
          if (!vector) throw new Error(`A passage of ${path} has no vector.`);
          yield { id, path, text: modelInput(title, block.text, passage), vector };
        }
      }
    }
  } finally {
    db.close();
  }
}
