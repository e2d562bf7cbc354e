import { extname, sep } from 'node:path';
import { DowserError } from '../contract/errors.ts';
import type { NotePlace } from '../contract/note.ts';
import { folderPrefix, isWithin } from '../runtime/paths.ts';
import type { Connection } from './database.ts';
import { type Block, type Obstacle, type StoredNote, unpackBlock } from './records.ts';

/** Selects a path and all below it; its parameters come from `scopeOf`. */
export const IN_SCOPE = '(path = ? OR (path >= ? AND path < ?))';

export function scopeOf(path: string): [string, string, string] {
  const prefix = folderPrefix(path);
  return [path, prefix, prefix.slice(0, -1) + String.fromCharCode(sep.charCodeAt(0) + 1)];
}

// One JSON value crosses into JavaScript several times faster than a row of columns.
const NOTE = `SELECT json_object('id', id, 'path', path, 'firstBlock', first_block, 'blocks', blocks, 'title', title,
  'aliases', json(aliases), 'tags', json(tags), 'properties', json(properties), 'date', date,
  'importance', importance, 'pageStarts', json(page_starts), 'skipped', skipped, 'warning', warning) FROM notes`;

function toNote(json: string | undefined): StoredNote | undefined {
  if (json === undefined) return undefined;
  const note = JSON.parse(json) as StoredNote;
  return { ...note, ...placeOf(note.path) };
}

export function placeOf(path: string): NotePlace {
  return { path, part: null, trail: [], type: extname(path).slice(1).toLowerCase(), nameOnly: false };
}

export function noteById(db: Connection, id: number): StoredNote | undefined {
  return toNote(db.value(`${NOTE} WHERE id = ?`, id));
}

export function noteByPath(db: Connection, path: string): StoredNote | undefined {
  return toNote(db.value(`${NOTE} WHERE path = ?`, path));
}

export type CaptionColumns = [
  titles: (string | null)[],
  tags: string[][],
  pageStarts: number[][],
  dates: number[],
];

/** What a hit shows of each note, beyond what ranking already knows. */
export function captionsOf(db: Connection, ids: readonly number[]): CaptionColumns {
  const json = db.value<string>(
    `SELECT '[' || json_group_array(title) || ',[' || group_concat(tags) || '],[' || group_concat(page_starts) || '],'
      || json_group_array(date) || ']'
      FROM json_each(?) wanted CROSS JOIN notes ON notes.id = wanted.value`,
    JSON.stringify(ids),
  );
  return json ? (JSON.parse(json) as CaptionColumns) : [[], [], [], []];
}

export function loadBlock(db: Connection, id: number): Block {
  const content = db.value<Buffer>('SELECT content FROM blocks WHERE id = ?', id);
  try {
    return unpackBlock(content!);
  } catch {
    // SQLite checks its own structure, but not the bytes of a value.
    throw new DowserError('index-corrupt', 'The index is damaged (stored text cannot be read).');
  }
}

export function loadBlocks(db: Connection, note: StoredNote, most = Infinity): Block[] {
  return Array.from({ length: Math.min(note.blocks, most) }, (_, i) => loadBlock(db, note.firstBlock + i));
}

export type StampColumns = [paths: string[], sizes: number[], modified: number[], changed: number[]];

export function stampsWithin(db: Connection, scope: string): StampColumns {
  return db.columns(
    `SELECT json_group_array(path), json_group_array(size), json_group_array(modified),
      json_group_array(changed) FROM notes WHERE ${IN_SCOPE}`,
    ...scopeOf(scope),
  );
}

export function countWithin(db: Connection, scope: string): number {
  return db.value<number>(`SELECT count(*) FROM notes WHERE ${IN_SCOPE}`, ...scopeOf(scope))!;
}

export function hasNotesWithin(db: Connection, scope: string): boolean {
  return db.value(`SELECT 1 FROM notes WHERE ${IN_SCOPE}`, ...scopeOf(scope)) === 1;
}

export function pathsOutside(db: Connection, folders: readonly string[]): string[] {
  const [paths] = db.columns<[string[]]>('SELECT json_group_array(path) FROM notes');
  return paths.filter((path) => !folders.some((folder) => isWithin(folder, path)));
}

export type SpanColumns = [ids: number[], firstBlocks: number[], blocks: number[]];

export function spansChangedSince(db: Connection, revision: number): SpanColumns {
  return db.columns(
    `SELECT json_group_array(id), json_group_array(first_block), json_group_array(blocks)
      FROM notes WHERE revision > ?`,
    revision,
  );
}

/** More than any note's id, and more than any block's. */
export function idLimits(db: Connection): [notes: number, blocks: number] {
  return db.tuples<[number, number]>(
    'SELECT (SELECT ifnull(max(id), 0) + 1 FROM notes), next_block FROM state',
  )[0];
}

export type FactColumns = [ids: number[], paths: string[], dates: number[], importance: (number | null)[]];

export function factsChangedSince(db: Connection, revision: number): FactColumns {
  return db.columns(
    `SELECT json_group_array(id), json_group_array(path), json_group_array(date), json_group_array(importance)
      FROM notes WHERE revision > ?`,
    revision,
  );
}

export function pathById(db: Connection, id: number): string {
  return db.value<string>('SELECT path FROM notes WHERE id = ?', id)!;
}

export function countNotes(db: Connection): number {
  return db.value<number>('SELECT count(*) FROM notes')!;
}

export function allNoteIds(db: Connection): number[] {
  return db.columns<[number[]]>('SELECT json_group_array(id) FROM notes')[0];
}

export function allTags(db: Connection): [ids: number[], tags: string[][]] {
  return db.columns(
    `SELECT json_group_array(id), json_group_array(json(tags)) FROM notes WHERE tags <> '[]'`,
  );
}

export function allTitles(db: Connection): [ids: number[], titles: (string | null)[], aliases: string[][]] {
  return db.columns(
    'SELECT json_group_array(id), json_group_array(title), json_group_array(json(aliases)) FROM notes',
  );
}

export function obstacles(db: Connection): Obstacle[] {
  return db.rows('SELECT path, kind, reason FROM obstacles ORDER BY path');
}
