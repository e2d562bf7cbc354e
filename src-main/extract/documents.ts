import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LIMITS } from '../contract/limits.ts';
import { type Content, onDisk } from './containers/content.ts';
import { expansionLimit } from './containers/expansion.ts';
import { addressed, fingerprintOf, type Item, type Opened, type Part, shortHash } from './containers/part.ts';
import { shownName } from './exports/names.ts';
import { asRefusal, openItem } from './extract.ts';
import { extensionOf, formatOf, type ReadSettings, versionOf } from './formats.ts';
import { type ExtractedNote, UnreadableFile } from './note.ts';
import { expandsTooFar, tooManyParts } from './reasons.ts';

export { openPart, openParts } from './containers/open-parts.ts';

export interface SourceFile {
  path: string;
  size: number;
  /** The path's own bytes, when they are not UTF-8 and `path` is only a reading of them. */
  rawPath?: Uint8Array;
}

export interface ReadOptions extends ReadSettings {
  /** The digest of each part that the index already holds. */
  known: ReadonlyMap<string, string>;
  /** Told before a part is parsed, so that a parser that never returns can be blamed. */
  onPart?(part: string): void;
  /** Parts that brought the reader down before, each with the reason to give for it. */
  refused?: ReadonlyMap<string, string>;
}

export interface FoundDocument {
  /** Null for the whole file. A part inside another is that one's address, a slash, and its own. */
  part: string | null;
  trail: string[];
  /** Its own file name, if it has one: a message in a mailbox has none. */
  name: string | null;
  type: string;
  /** Changes with the part's bytes and with the readers' versions. Null has the part read again next time. */
  digest: string | null;
  /** What its container says: a part's time in a zip, or its message's date. A note has it as `ownDate` at worst. */
  date?: number;
  /** Null when only its name is known. */
  note: ExtractedNote | null;
  /** Why a type that is usually read was not. */
  skipped: string | null;
  /** The SHA-256 of its bytes, in hex, if it has `scannedPages`. */
  contentHash: string | null;
}

/** A part whose digest is the known one. It stays as it is, with all that lies inside it. */
export interface KeptPart {
  kept: string;
}

type Found = AsyncGenerator<FoundDocument | KeptPart>;
type Place = Pick<FoundDocument, 'part' | 'trail' | 'name' | 'digest' | 'date'>;

/** One pass through a file, which counts what its parts come to. */
class Walk {
  readonly #options: ReadOptions;
  #bytesLeft: number;
  #partsLeft: number = LIMITS.partsPerFile;
  /** Set once the file as a whole has passed a limit. */
  #excess: UnreadableFile | null = null;

  constructor(fileBytes: number, options: ReadOptions) {
    this.#options = options;
    this.#bytesLeft = expansionLimit(fileBytes);
  }

  /** `place.trail` leads to the item's parent. */
  async *visit(item: Item & Pick<Part, 'label'>, place: Place): Found {
    let opened: Opened = { note: null };
    let skipped: string | null = null;
    try {
      opened = await openItem(item, this.#options);
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      skipped = error.message;
    }
    if (opened.isLeftOut && place.part !== null) return;

    const { note, type = extensionOf(item.path) } = opened;
    if (note) note.ownDate ??= place.date ?? null;
    const name = opened.isNameless && note?.title ? null : place.name;
    const label = name ?? note?.title ?? item.label?.() ?? `Untitled.${type}`;
    const trail = place.part === null ? [] : [...place.trail, label];
    const contentHash = note?.scannedPages.length ? hash('sha256', await item.content.bytes()) : null;
    const document: FoundDocument = { ...place, trail, type, note, skipped, contentHash };
    if (opened.parts) yield* this.#visitParts(item, opened, document);
    yield document;
  }

  /** A fault of the container itself is put on `parent`, and the parts before it stand. */
  async *#visitParts(item: Item, opened: Opened, parent: FoundDocument): Found {
    const parts = addressed(opened, parent.part);
    const parentDate = parent.note?.date ?? parent.note?.ownDate ?? parent.date;
    try {
      while (!this.#excess) {
        const next = await parts.next().catch((cause: unknown) => asRefusal(cause, item.path));
        if (next instanceof UnreadableFile) parent.skipped = next.message;
        if (next instanceof UnreadableFile || next.done) return;
        if (parent.trail.length >= LIMITS.nesting) {
          parent.skipped = `What it holds lies too deep: the limit is ${LIMITS.nesting} files, one inside another.`;
          return;
        }
        const [address, part] = next.value;
        const place = {
          part: address,
          trail: parent.trail,
          name: part.name && shownName(part.name, part.path),
          date: part.modified ?? parentDate,
        };
        const digest = await this.#digest(part, place);
        if (!this.#admits(part)) break;
        if (digest === this.#options.known.get(address)) yield { kept: address };
        else yield* this.#visitPart(part, { ...place, digest });
      }
      parent.skipped = this.#excess?.message ?? null;
      parent.digest = null;
    } finally {
      await parts.return(undefined);
    }
  }

  #visitPart(part: Part, place: Place & { part: string }): Found {
    const reason = this.#options.refused?.get(place.part);
    this.#options.onPart?.(place.part);
    return this.visit(reason ? { ...part, refusal: new UnreadableFile(reason) } : part, place);
  }

  /** Covers all that goes into the part's document, what it has from its parents included. */
  async #digest(part: Part, { trail, name, date }: Omit<Place, 'digest'>): Promise<string> {
    const format = formatOf(part.path, this.#options.textExtensions);
    const version = versionOf(part.open ? { kind: 'container', version: 0 } : format, this.#options);
    return shortHash(JSON.stringify([await fingerprintOf(part), version, trail, name, date]));
  }

  #admits({ path, content, refusal }: Part): boolean {
    const format = formatOf(path, this.#options.textExtensions);
    if (format && !refusal && content.size <= format.maxBytes) this.#bytesLeft -= content.size;
    if (--this.#partsLeft < 0) this.#excess = tooManyParts(LIMITS.partsPerFile);
    else if (this.#bytesLeft < 0) this.#excess = expandsTooFar(LIMITS.expansion);
    return !this.#excess;
  }
}

/**
 * The documents of a file, each after those inside it, so the last is the whole file. It throws only what
 * says nothing of the content: the file could not be opened, or a reader could not be loaded.
 */
export async function* readDocuments({ path, size, rawPath }: SourceFile, options: ReadOptions): Found {
  const opened = [onDisk(rawPath ? Buffer.from(rawPath) : path, size)];
  function beside(name: string): Content | undefined {
    const neighbour = join(dirname(path), name);
    const stats = statSync(neighbour, { throwIfNoEntry: false });
    return stats?.isFile() ? opened[opened.push(onDisk(neighbour, stats.size)) - 1] : undefined;
  }
  const place = { part: null, trail: [], name: shownName(basename(path), path), digest: null };
  try {
    yield* new Walk(size, options).visit({ path, content: opened[0], beside }, place);
  } finally {
    for (const content of opened) content.close();
  }
}
