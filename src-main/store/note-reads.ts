import { DowserError } from '../contract/errors.ts';
import type { Heading, Link, NoteAddress, NoteSummary, Property } from '../contract/note.ts';
import type { Connection } from './database.ts';
import { type Block, type BlockSpan, type Named, type StoredNote, titleOf, unpackBlock } from './records.ts';

/** Documents with the paths of their files, for a FROM clause. */
export const DOCUMENTS = 'documents d JOIN sources s ON s.id = d.source';

// One JSON value crosses into JavaScript several times faster than a row of columns.
const CAPTION = `'path', path, 'part', nullif(part, ''), 'trail', json(trail), 'type', type,
  'nameOnly', json(iif(name_only, 'true', 'false')), 'name', name, 'title', title, 'tags', json(tags),
  'date', date, 'pageStarts', json(page_starts)`;
const PROPERTIES = `(SELECT json_group_array(CASE WHEN written IS NULL
    THEN json_object('key', key, 'type', p.type, 'value', json(value))
    ELSE json_object('key', key, 'type', p.type, 'value', json(value), 'written', written) END)
  FROM properties p WHERE document = d.id)`;
const NOTE = `SELECT json_object(${CAPTION}, 'id', d.id, 'firstBlock', first_block, 'blocks', blocks,
  'aliases', json(aliases), 'importance', importance, 'skipped', skipped, 'warning', warning, 'tasks', json(tasks),
  'folders', json(folders), 'addresses', json(addresses), 'digest', digest, 'scannedPages', json(scanned_pages),
  'contentHash', content_hash, 'ocrStamp', ocr_stamp, 'ocrLines', ocr_lines,
  'properties', json(${PROPERTIES})) FROM ${DOCUMENTS}`;

function toNote(json: string | undefined): StoredNote | undefined {
  return json === undefined ? undefined : (JSON.parse(json) as StoredNote);
}

export function noteById(db: Connection, id: number): StoredNote | undefined {
  return toNote(db.value(`${NOTE} WHERE d.id = ?`, id));
}

export function noteAt(db: Connection, { path, part }: NoteAddress): StoredNote | undefined {
  return toNote(db.value(`${NOTE} WHERE path = ? AND part = ?`, path, part ?? ''));
}

export type Fields = Pick<StoredNote, 'properties' | 'aliases' | 'tags' | 'addresses'>;

/** What a note is found by besides its text and its name. A long one has many addresses. */
export function fieldsById(db: Connection, id: number, withAddresses: boolean): Fields {
  const [properties, aliases, tags, addresses] = db.columns<[Property[], string[], string[], string[]]>(
    `SELECT ${PROPERTIES}, aliases, tags, iif(?, addresses, '[]') FROM documents d WHERE id = ?`,
    Number(withAddresses),
    id,
  );
  return { properties, aliases, tags, addresses };
}

export type Caption = NoteSummary & Pick<StoredNote, 'name' | 'tags' | 'date' | 'pageStarts'>;

/** What a hit shows of each note, beyond what ranking already knows. */
export function captionsOf(db: Connection, ids: readonly number[]): Caption[] {
  const [captions] = db.columns<[Caption[]]>(
    `SELECT json_group_array(json_object(${CAPTION})) FROM (SELECT value AS wanted FROM json_each(?))
      CROSS JOIN documents d ON d.id = wanted CROSS JOIN sources s ON s.id = d.source`,
    JSON.stringify(ids),
  );
  for (const caption of captions) caption.title = titleOf(caption);
  return captions;
}

/** The first of the documents that lie directly inside the note. */
export function partsOf(db: Connection, note: StoredNote, most: number): NoteSummary[] {
  const prefix = note.part === null ? '' : `${note.part}/`;
  const ids = db.values<number>(
    `SELECT id FROM documents WHERE source = (SELECT source FROM documents WHERE id = ?) AND part > ? AND part < ?
      AND json_array_length(trail) = ? ORDER BY id LIMIT ?`,
    note.id,
    prefix,
    `${prefix}\u{10ffff}`,
    note.trail.length + 1,
    most,
  );
  return captionsOf(db, ids).map(({ path, part, trail, type, nameOnly, title }) => ({
    path,
    part,
    trail,
    type,
    nameOnly,
    title,
  }));
}

export function headingsOf(db: Connection, id: number): Heading[] {
  const pairs = JSON.parse(
    db.value<string>('SELECT headings FROM documents WHERE id = ?', id)!,
  ) as number[][];
  return pairs.map(([line, level]) => ({ line, level }));
}

export function linksFrom(db: Connection, id: number): Link[] {
  return db
    .tuples<[string, number, number]>(
      'SELECT target, line, embeds FROM links WHERE document = ? ORDER BY place',
      id,
    )
    .map(([target, line, embeds]) => ({ target, line, embeds: embeds === 1 }));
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

export function loadBlocks(db: Connection, note: BlockSpan, most = Infinity): Block[] {
  return Array.from({ length: Math.min(note.blocks, most) }, (_, i) => loadBlock(db, note.firstBlock + i));
}

export type SpanColumns = [ids: number[], firstBlocks: number[], blocks: number[], nameOnly: (0 | 1)[]];

export function spansChangedSince(db: Connection, revision: number): SpanColumns {
  return db.columns(
    `SELECT json_group_array(id), json_group_array(first_block), json_group_array(blocks),
      json_group_array(name_only) FROM documents WHERE revision > ?`,
    revision,
  );
}

/** More than any note's id, and more than any block's. */
export function idLimits(db: Connection): [notes: number, blocks: number] {
  return db.tuples<[number, number]>(
    'SELECT (SELECT ifnull(max(id), 0) + 1 FROM documents), next_block FROM state',
  )[0];
}

export type FactColumns = [
  ids: number[],
  paths: string[],
  parts: (string | null)[],
  types: string[],
  characters: number[],
  dates: number[],
  importance: (number | null)[],
];

export function factsChangedSince(db: Connection, revision: number): FactColumns {
  return db.columns(
    `SELECT json_group_array(d.id), json_group_array(path), json_group_array(nullif(part, '')),
      json_group_array(type), json_group_array(characters), json_group_array(date), json_group_array(importance)
      FROM ${DOCUMENTS} WHERE revision > ?`,
    revision,
  );
}

export function addressById(db: Connection, id: number): NoteAddress {
  return db.row<NoteAddress>(`SELECT path, nullif(part, '') AS part FROM ${DOCUMENTS} WHERE d.id = ?`, id)!;
}

/** Those that are known by name only are counted too. */
export function countDocuments(db: Connection): number {
  return db.value<number>('SELECT count(*) FROM documents')!;
}

export function allNoteIds(db: Connection): number[] {
  return db.columns<[number[]]>('SELECT json_group_array(id) FROM documents')[0];
}

export function allTags(db: Connection): [ids: number[], tags: string[][]] {
  return db.columns(
    `SELECT json_group_array(id), json_group_array(json(tags)) FROM documents WHERE tags <> '[]'`,
  );
}

export function allTitles(
  db: Connection,
): [ids: number[], names: Named['name'][], titles: Named['title'][], aliases: string[][]] {
  return db.columns(`SELECT json_group_array(id), json_group_array(name), json_group_array(title),
    json_group_array(json(aliases)) FROM documents`);
}
