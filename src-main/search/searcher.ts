import { DowserError, toErrorData } from '../contract/errors.ts';
import type { Facet, FacetKind, IncomingLinks } from '../contract/finding-api.ts';
import type { NoteAddress, NoteView } from '../contract/note.ts';
import type { ScannedPage } from '../contract/ocr.ts';
import type { Degraded, Range } from '../contract/response.ts';
import { markKey } from '../settings/importance.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { setIndexKey } from '../store/cipher.ts';
import { Connection } from '../store/database.ts';
import { hideFolders } from '../store/hiding.ts';
import { headingsOf, loadBlocks, noteAt, partsOf } from '../store/note-reads.ts';
import { type StoredNote, titleOf } from '../store/records.ts';
import { scannedWords } from '../store/scans.ts';
import { type IndexSummary, type Omissions, omissions, summarise } from '../store/summary.ts';
import { Matcher, rangesOf } from '../text/matcher.ts';
import { patternsOf, planKeywords } from './keyword/keyword-plan.ts';
import { commonLanguages } from './common-languages.ts';
import { facetsWith } from './facets.ts';
import { datedWithin, kindOf } from './filter/kinds.ts';
import { incomingLinks } from './present/incoming-links.ts';
import type { Query } from './query/query.ts';
import { type Library, readQuery } from './query/read-query.ts';
import { type Likeness, likenessOf } from './related.ts';
import {
  type ModelTraits,
  readAhead,
  retrieve,
  type SearchJob,
  type SearchResult,
  whyNoMeaning,
} from './retrieve.ts';
import { IndexView } from './view.ts';

const MOST_PARTS_LISTED = 500;

function requireNote({ db }: IndexView, address: NoteAddress): StoredNote {
  const note = noteAt(db, address);
  if (note) return note;
  const { path, part } = address;
  throw new DowserError(
    'not-found',
    part === null ? `${path} is not an indexed note.` : `${path} has no indexed part ${part}.`,
  );
}

/** All reading of the index. Each call sees one state of it, however it is being written to. */
export class Searcher {
  private readonly dataDir: string;
  private readonly settings: SettingsFile;
  private view: IndexView | undefined;
  private readonly isForMcp: boolean;
  private hidden: readonly string[] = [];

  constructor(dataDir: string, isForMcp = false) {
    this.isForMcp = isForMcp;
    this.dataDir = dataDir;
    this.settings = new SettingsFile(dataDir);
  }

  readQuery(text: string, findsDates: boolean): Promise<Query> {
    const library: Library = {
      hasProperty: (key) => this.read(({ properties }) => properties.has(key)),
      hasNotesDated: (period) =>
        this.read((view) => datedWithin(view, period).some((id) => !view.catalog.nameOnly[id])),
    };
    return readQuery(text, library, findsDates);
  }

  search(job: SearchJob): SearchResult {
    return this.read((view) => retrieve(view, job));
  }

  readAhead(job: SearchJob): void {
    this.read((view) => readAhead(view, job));
  }

  whyNoMeaning(model: string): Degraded | null {
    return this.read((view) => whyNoMeaning(view, model));
  }

  likeness(address: NoteAddress, model: ModelTraits): Likeness {
    return this.read((view) => likenessOf(view, requireNote(view, address), model));
  }

  async highlight(typed: string, texts: string[]): Promise<Range[][]> {
    const query = await this.readQuery(typed, false);
    const matcher = this.read(
      ({ lexicon }) => new Matcher(patternsOf(planKeywords(query.items, lexicon, true))),
    );
    return texts.map((text) => rangesOf(matcher.find(text)));
  }

  readNote(address: NoteAddress): NoteView {
    return this.read((view) => {
      const note = requireNote(view, address);
      const { path, part, trail, type, nameOnly, aliases } = note;
      return {
        path,
        part,
        trail,
        type,
        nameOnly,
        aliases,
        parts: partsOf(view.db, note, MOST_PARTS_LISTED),
        headings: headingsOf(view.db, note.id),
        title: titleOf(note),
        date: new Date(note.date).toISOString(),
        tags: note.tags,
        properties: note.properties,
        importance: view.importanceOf(note.id),
        mark: view.settings.marks[markKey(note)] ?? null,
        text: loadBlocks(view.db, note).reduce((all, block) => all + block.text, ''),
        pageStarts: note.pageStarts,
        skipped: note.skipped,
      };
    });
  }

  resolveLink(from: NoteAddress, target: string): NoteAddress | null {
    const note = this.read(({ links }) => links.resolve(from, target));
    return note && { path: note.path, part: note.part };
  }

  incomingLinks(address: NoteAddress, page: { limit: number; offset: number }): IncomingLinks {
    return this.read((view) => incomingLinks(view, requireNote(view, address).id, page));
  }

  facets(kind: FacetKind, text: string): Facet[] {
    return this.read((view) => facetsWith(kindOf({ kind }).values!(view, { kind, value: text }), text));
  }

  propertyKeys(text: string): Facet[] {
    return this.read(({ properties }) => facetsWith(properties.keys(), text));
  }

  propertyValues(key: string, text: string): Facet[] {
    return this.read(({ properties }) => facetsWith(properties.values(key), text));
  }

  scannedWords(address: NoteAddress): ScannedPage[] {
    return this.read((view) => scannedWords(view.db, requireNote(view, address)));
  }

  commonLanguages(): string[] {
    return this.read(({ db }) => commonLanguages(db));
  }

  summary(): IndexSummary {
    const { db } = this.open();
    return db.snapshot(() => summarise(db, this.settings.read().folders));
  }

  omissions(): Omissions {
    const { db } = this.open();
    return db.snapshot(() => omissions(db));
  }

  useKey(key: Uint8Array | null): void {
    setIndexKey(this.dataDir, key);
  }

  isEncrypted(): boolean {
    return this.open().db.isEncrypted;
  }

  /** The fingerprint of the model whose vectors answer. */
  vectorModel(): string | null {
    return this.open().db.state().model;
  }

  /** Fails if the index cannot be opened. */
  check(): void {
    this.open();
  }

  close(): void {
    this.view?.close();
    this.view = undefined;
  }

  private open(): IndexView {
    const hidden = this.isForMcp ? this.settings.read().hiddenFromMcp : [];
    if (this.view && (!this.view.db.isCurrent() || hidden.join('\0') !== this.hidden.join('\0')))
      this.close();
    if (!this.view) {
      const db = Connection.forReading(this.dataDir);
      hideFolders(db, (this.hidden = hidden));
      this.view = new IndexView(db);
    }
    return this.view;
  }

  private read<T>(work: (view: IndexView) => T): T {
    const settings = this.settings.read();
    const view = this.open();
    try {
      return view.db.snapshot(() => {
        view.update(settings);
        return work(view);
      });
    } catch (error) {
      // What is in memory may be half updated.
      if (!['not-found', 'invalid-request'].includes(toErrorData(error).code)) this.close();
      throw error;
    }
  }
}
