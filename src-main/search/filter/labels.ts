import { dirname, isAbsolute, sep } from 'node:path';
import type { Facet } from '../../contract/finding-api.ts';
import { folderPrefix, foldersHolding } from '../../runtime/paths.ts';
import type { Connection } from '../../store/database.ts';
import { allTags, allTitles } from '../../store/note-reads.ts';
import { namesOf } from '../../store/records.ts';
import { wordsOf } from '../../text/analyser.ts';
import { foldText } from '../../text/fold.ts';
import type { Catalog } from '../catalog.ts';

/** Each distinct label, as first spelt, with the notes that carry it. Keyed by its folded form. */
type LabelIndex = Map<string, { label: string; notes: number[] }>;

type LabelKind = 'tag' | 'path' | 'ext';

function addLabel(index: LabelIndex, label: string, note: number): void {
  const key = foldText(label);
  const entry = index.get(key);
  if (entry) entry.notes.push(note);
  else index.set(key, { label, notes: [note] });
}

/** A text's words as they are compared, each after a space. */
export const spelling = (text: string): string =>
  wordsOf(text).reduce((all, word) => `${all} ${word.folded}`, '');

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The tags, folders, types and names of the notes. Each is loaded when first asked for, until the notes change. */
export class Labels {
  readonly folders: readonly string[];
  private readonly db: Connection;
  private readonly catalog: Catalog;
  private readonly indexes: Partial<Record<LabelKind, LabelIndex>> = {};
  private nameIndex: Map<number, string[]> | undefined;
  private fileNames: string[] | undefined;

  constructor(db: Connection, catalog: Catalog, folders: readonly string[]) {
    this.db = db;
    this.catalog = catalog;
    this.folders = folders;
  }

  /** A tag also selects the tags nested in it. */
  withTag(value: string): number[] {
    const tag = foldText(value).replace(/^#|\/$/g, '');
    return this.notesWhere('tag', (key) => key === tag || key.startsWith(`${tag}/`));
  }

  withExtension(value: string): number[] {
    return this.index('ext').get(foldText(value).replace(/^\*?\./, ''))?.notes ?? [];
  }

  /** Whole names in a row, from the added folder's own name down to the file's; or an absolute path. */
  withPath(value: string): number[] {
    const { ids } = this.catalog;
    const { paths } = this.catalog.facts;
    const wanted = `/${foldText(value.replaceAll('\\', '/')).replace(/^\.?\/|\/+$/g, '')}/`;
    if (isAbsolute(value) && foldersHolding(this.folders, value).length > 0) {
      return ids.filter((id) => paths[id] === value || paths[id].startsWith(folderPrefix(value)));
    }
    const inFolder = this.notesWhere('path', (key) => `/${key}/`.includes(wanted));
    const name = wanted.slice(wanted.lastIndexOf('/', wanted.length - 2) + 1, -1);
    const names = (this.fileNames ??= ids.map((id) =>
      foldText(paths[id].slice(paths[id].lastIndexOf(sep) + 1)),
    ));
    const isThatFile = (id: number, i: number): boolean => {
      if (!names[i].startsWith(name) || (names[i] !== name && names[i].lastIndexOf('.') !== name.length))
        return false;
      return `/${foldText(this.folderLabel(dirname(paths[id])))}/${name}/`.endsWith(wanted);
    };
    return [...inFolder, ...ids.filter(isThatFile)];
  }

  /** The title, an alias or the file's name has these words in a row; the last may be unfinished. */
  withTitle(value: string): number[] {
    const wanted = spelling(value);
    const [, first = ''] = wanted.split(' ');
    const matches = (name: string): boolean =>
      foldText(name).includes(first) && spelling(name).includes(wanted);
    return wanted ? [...this.names()].filter(([, names]) => names.some(matches)).map(([id]) => id) : [];
  }

  /** By note id: its title, its aliases and its file's name. */
  names(): Map<number, string[]> {
    if (this.nameIndex) return this.nameIndex;
    const [ids, names, titles, aliases] = allTitles(this.db);
    return (this.nameIndex = new Map(
      ids.map((id, i) => [id, namesOf({ name: names[i], title: titles[i], aliases: aliases[i] })]),
    ));
  }

  values(kind: LabelKind): Facet[] {
    // A folder counts the notes below it, as a tag does those nested in it.
    const rolledUp = new Map<string, { value: string; notes: Set<number> }>();
    for (const { label, notes } of this.index(kind).values()) {
      const steps = label.split('/');
      for (let depth = 1; depth <= steps.length; depth++) {
        const value = steps.slice(0, depth).join('/');
        const entry = rolledUp.get(foldText(value)) ?? { value, notes: new Set() };
        rolledUp.set(foldText(value), entry);
        for (const note of notes) entry.notes.add(note);
      }
    }
    return [...rolledUp.values()].map(({ value, notes }) => ({ value, notes: notes.size }));
  }

  private notesWhere(kind: LabelKind, matches: (key: string) => boolean): number[] {
    return [...this.index(kind)].flatMap(([key, { notes }]) => (matches(key) ? notes : []));
  }

  private folderLabel(folder: string): string {
    const [root = folder] = foldersHolding(this.folders, folder);
    return withSlashes(folder.slice(folderPrefix(dirname(root)).length));
  }

  private index(kind: LabelKind): LabelIndex {
    if (this.indexes[kind]) return this.indexes[kind];
    const index: LabelIndex = new Map();
    const { ids } = this.catalog;
    if (kind === 'tag') {
      const [tagged, tags] = allTags(this.db);
      tagged.forEach((id, i) => tags[i].forEach((tag) => addLabel(index, tag, id)));
    } else if (kind === 'ext') {
      const { types } = this.catalog.facts;
      for (const id of ids) addLabel(index, types[id], id);
    } else {
      const { paths } = this.catalog.facts;
      for (const [folder, notes] of Map.groupBy(ids, (id) =>
        paths[id].slice(0, paths[id].lastIndexOf(sep)),
      )) {
        const label = this.folderLabel(folder);
        const key = foldText(label);
        index.set(key, { label, notes: notes.concat(index.get(key)?.notes ?? []) });
      }
    }
    return (this.indexes[kind] = index);
  }
}
