import type { Settings } from '../contract/settings.ts';
import { Workspace } from '../runtime/arrays.ts';
import { type ImportanceOf, importanceRule, markKey } from '../settings/importance.ts';
import type { Connection, IndexState } from '../store/database.ts';
import { picturesWithText } from '../store/finding-reads.ts';
import { Catalog } from './catalog.ts';
import { Filters } from './filter/filter.ts';
import { Labels } from './filter/labels.ts';
import { Lexicon } from './keyword/lexicon.ts';
import { Links } from './links.ts';
import { Properties } from './properties.ts';
import { type Lesser, lesserKind } from './rank/lesser-notes.ts';
import { VectorMirror } from '../vectors/vector-mirror.ts';

/** All that searches keep in memory. It is checked against the index at the start of each, so it is never stale. */
export class IndexView {
  readonly db: Connection;
  readonly catalog: Catalog;
  readonly workspace = new Workspace();
  state!: IndexState;
  settings!: Settings;
  lexicon!: Lexicon;
  labels!: Labels;
  filters!: Filters;
  links!: Links;
  properties!: Properties;
  private pictureIds: number[] | undefined;
  private readonly lesser = new Map<number, Lesser | null>();
  private vectors: VectorMirror | undefined;
  private rule!: ImportanceOf;
  private importance: Float64Array | undefined;

  constructor(db: Connection) {
    this.db = db;
    this.catalog = new Catalog(db);
  }

  /** Call it inside the snapshot that the search will run in. */
  update(settings: Settings): void {
    const { db, catalog } = this;
    this.state = db.state();
    const notesChanged = this.state.revision !== catalog.revision;
    if (notesChanged) {
      catalog.update(this.state);
      this.lexicon = new Lexicon(db, (block) => catalog.noteOfBlock[block] > 0);
      this.properties = new Properties(db);
      this.pictureIds = undefined;
      this.lesser.clear();
    }
    if (notesChanged || String(settings.folders) !== String(this.labels.folders)) {
      this.labels = new Labels(db, catalog, settings.folders);
      this.filters = new Filters(this);
      this.links = new Links(this);
    }
    if (notesChanged || settings !== this.settings) {
      this.rule = importanceRule(settings.marks);
      this.importance = undefined;
    }
    this.settings = settings;
  }

  /** Null if the index holds no vector of this model. */
  mirrorFor(model: string): VectorMirror | null {
    const { state } = this;
    if (state.model !== model || state.lastVector === 0) return null;
    if (this.vectors?.epoch !== state.vectorEpoch || this.vectors.isWasteful) {
      this.vectors = new VectorMirror(state);
    }
    this.vectors.update(this.db, this.catalog, state);
    return this.vectors.embedded > 0 ? this.vectors : null;
  }

  close(): void {
    this.db.close();
  }

  /** Those in which OCR found words. */
  get pictures(): number[] {
    return (this.pictureIds ??= picturesWithText(this.db));
  }

  lesserKind(note: number): Lesser | null {
    if (!this.lesser.has(note)) this.lesser.set(note, lesserKind(this, note));
    return this.lesser.get(note)!;
  }

  importanceOf(note: number): number {
    const known = (this.importance ??= new Float64Array(this.catalog.size).fill(-1));
    if (known[note] < 0) {
      const { importance } = this.catalog.facts;
      known[note] = this.rule(
        markKey(this.catalog.addressOf(note)),
        Number.isNaN(importance[note]) ? null : importance[note],
      );
    }
    return known[note];
  }
}
