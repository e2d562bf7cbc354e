// Hybrid search as tutorials write it: FTS5 with the words joined by OR, a float vec0 scan, rank fusion.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { getLoadablePath } from 'sqlite-vec';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { cachedFolder } from '../files.ts';
import { passagesOf, stampOf } from '../library.ts';
import { wordsIn } from '../queries.ts';
import { type Contender, fuse, TOP } from './contender.ts';

function connect(folder: string): Database.Database {
  const db = new Database(join(folder, 'index.sqlite'));
  db.loadExtension(getLoadablePath());
  return db.exec('PRAGMA mmap_size = 1073741824');
}

function build(folder: string, dataDir: string): void {
  // For unit vectors the default distance, L2, gives the order of the cosine, and is quicker.
  const db = connect(folder).exec(`BEGIN;
    CREATE VIRTUAL TABLE passages USING fts5 (text, tokenize = 'porter unicode61');
    CREATE VIRTUAL TABLE vectors USING vec0 (vector float[${KNOWN_MODELS[0].dimensions}])`);
  const addText = db.prepare('INSERT INTO passages (rowid, text) VALUES (?, ?)');
  const addVector = db.prepare('INSERT INTO vectors (rowid, vector) VALUES (?, ?)');
  for (const { id, text } of passagesOf(dataDir)) addText.run(id, text);
  for (const { id, vector } of passagesOf(dataDir)) addVector.run(BigInt(id), vector);
  db.exec(`INSERT INTO passages (passages) VALUES ('optimize'); COMMIT`).close();
}

export async function openTextbook(dataDir: string): Promise<Contender> {
  const folder = join(dataDir, '..', 'textbook');
  const db = connect(await cachedFolder(folder, stampOf(dataDir), () => build(folder, dataDir)));
  const column = <T>(sql: string) => db.prepare<unknown[], T>(sql).pluck();
  const byWords = column<number>(
    `SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ${TOP}`,
  );
  const byMeaning = column<number>(`SELECT rowid FROM vectors WHERE vector MATCH ? AND k = ${TOP}`);
  const textOf = column<string>('SELECT text FROM passages WHERE rowid = ?');
  return {
    search({ text, vector }) {
      const anyWord = wordsIn(text).map((word) => `"${word}"`);
      const ids = fuse(byWords.all(anyWord.join(' OR ')), byMeaning.all(Float32Array.from(vector)));
      for (const id of ids) textOf.get(id);
      return ids;
    },
  };
}
