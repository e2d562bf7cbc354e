import type { Link, PropertyValue } from '../contract/note.ts';
import type { Connection } from './database.ts';
import { linkKey, nameKey } from './records.ts';
import { scopeOf } from './sources.ts';

/** The documents whose title, alias or own name is this, but for case, accents and dashes. */
export function documentsNamed(db: Connection, name: string): number[] {
  return db.values('SELECT DISTINCT document FROM names WHERE key = ?', nameKey(name));
}

/** A folded key. */
export function isPropertyName(db: Connection, name: string): boolean {
  return db.value('SELECT 1 FROM properties WHERE name = ?', name) === 1;
}

export function propertyKeyCounts(db: Connection): [key: string, documents: number][] {
  return db.tuples('SELECT max(key), count(*) FROM properties GROUP BY name');
}

export type PropertyColumns = [
  documents: number[],
  types: string[],
  values: (PropertyValue | PropertyValue[])[],
];

export function propertiesNamed(db: Connection, name: string): PropertyColumns {
  return db.columns(
    `SELECT json_group_array(document), json_group_array(type), json_group_array(json(value))
      FROM properties WHERE name = ?`,
    name,
  );
}

export interface StoredLink extends Link {
  document: number;
}

/** The links whose targets end as one of these does, each document's in their order. */
export function linksNamed(db: Connection, endings: readonly string[]): StoredLink[] {
  const [documents, targets, lines, embeds] = db.columns<[number[], string[], number[], number[]]>(
    `SELECT json_group_array(document), json_group_array(target), json_group_array(line), json_group_array(embeds)
      FROM (SELECT * FROM links WHERE name IN (SELECT value FROM json_each(?)) ORDER BY document, place)`,
    JSON.stringify(endings.map(linkKey)),
  );
  return documents.map((document, i) => ({
    document,
    target: targets[i],
    line: lines[i],
    embeds: embeds[i] === 1,
  }));
}

/** A target for each name that is linked to, and how many documents link to it. */
export function linkCounts(db: Connection): [target: string, documents: number][] {
  return db.tuples('SELECT min(target), count(DISTINCT document) FROM links WHERE NOT embeds GROUP BY name');
}

export function documentsWithTask(db: Connection, done: boolean): number[] {
  return db.values(
    `SELECT id FROM documents WHERE tasks <> '[]'
      AND EXISTS (SELECT 1 FROM json_each(tasks) WHERE value ->> 'done' = ?)`,
    Number(done),
  );
}

/** The pictures in which OCR found words. */
export function picturesWithText(db: Connection): number[] {
  return db.values(
    `SELECT id FROM documents WHERE content_hash IS NOT NULL AND NOT name_only AND type <> 'pdf'`,
  );
}

/** The first few documents below the folder, other than the one given. */
export function notesBelow(db: Connection, folder: string, except: number, most: number): number[] {
  const [, start, end] = scopeOf(folder);
  return db.values(
    `SELECT d.id FROM sources s CROSS JOIN documents d ON d.source = s.id
      WHERE path > ? AND path < ? AND d.id <> ? ORDER BY path, part LIMIT ?`,
    start,
    end,
    except,
    most,
  );
}
