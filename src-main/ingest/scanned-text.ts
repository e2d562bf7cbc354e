import { SECRETS_REASON } from '../contract/secrets.ts';
import type { Settings } from '../contract/settings.ts';
import { emptyNote, UnreadableFile } from '../extract/note.ts';
import { screenSecrets } from '../extract/secrets/screen.ts';
import { lateness } from '../ocr/likelihood.ts';
import { type Body, type Insertion, withoutInserted, withScannedText } from '../ocr/merge.ts';
import type { WaitingScan } from '../ocr/page-queue.ts';
import type { PageResult } from '../ocr/recogniser.ts';
import { foldersHolding } from '../runtime/paths.ts';
import type { Connection } from '../store/database.ts';
import { headingsOf, linksFrom, loadBlocks, noteById } from '../store/note-reads.ts';
import type { NoteWriter } from '../store/note-writes.ts';
import type { StoredNote } from '../store/records.ts';
import * as scans from '../store/scans.ts';
import { batchOf } from './batch-builder.ts';
import { type CutNote, cutNote } from './prepare.ts';

/** What a document was before recognised text went into it. It is stored in `ocr_lines`. */
interface Original extends Omit<Body, 'text'> {
  inserted: Insertion[];
  warning: string | null;
}

type Row = ReturnType<typeof scans.scanRows>[number];

const DOCUMENTS_PER_STEP = 200;
/** A long scan is written after this many pages, twice as many and so on, and at its end. */
const FIRST_PAGES_SHOWN = 2;

const isTurnedOff = ({ withoutOcr }: Settings, path: string): boolean =>
  foldersHolding(withoutOcr, path).length > 0;

/** By file, those that are likely to be papers first. */
export function waitingScans(db: Connection, settings: Settings, stamp: string): WaitingScan[][] {
  const unfinished = scans.unreadScans(db, stamp).filter(({ path }) => !isTurnedOff(settings, path));
  // Another process may have saved the last page just as this one wrote the document.
  for (const { pages, contentHash } of unfinished)
    if (pages.length === 0) scans.outdateScannedText(db, contentHash);
  const unread = unfinished.filter(({ pages }) => pages.length > 0);
  const latenessOf = (file: scans.UnreadScan[]): number =>
    file.reduce(
      (least, { type, folders, name }) => Math.min(least, lateness(type, [...folders, name].join('/'))),
      Infinity,
    );
  return [...Map.groupBy(unread, ({ path }) => path).values()]
    .map((file) => ({ file, lateness: latenessOf(file) }))
    .sort((a, b) => a.lateness - b.lateness)
    .map(({ file }) => file);
}

/** Returns whether a document's text is now to be written again. */
export function saveScan(
  db: Connection,
  scan: WaitingScan,
  page: number,
  stamp: string,
  result: PageResult,
): boolean {
  const found =
    'failure' in result
      ? { text: null, words: null, failure: result.failure }
      : { text: result.text, words: JSON.stringify(result.words), failure: null };
  return db.write(() => {
    scans.saveScanRow(db, scan.contentHash, { page, stamp, ...found });
    const read = scans.countScanRows(db, scan.contentHash, stamp);
    const isDue = read >= scan.allPages || (read >= FIRST_PAGES_SHOWN && Number.isInteger(Math.log2(read)));
    if (isDue) scans.outdateScannedText(db, scan.contentHash);
    return isDue;
  });
}

function holdsSecrets(text: string, { name, path }: StoredNote): boolean {
  const page = { ...emptyNote(), text };
  try {
    screenSecrets(page, name ?? path);
    return page.text !== text;
  } catch (error) {
    if (error instanceof UnreadableFile) return true;
    throw error;
  }
}

/** The document's rows. A page of secrets is erased, and is read again once the user lets its file in. */
function screenedRows(db: Connection, note: StoredNote, { readAnyway }: Settings): Row[] {
  const contentHash = note.contentHash!;
  const isAllowed = readAnyway.includes(note.path);
  for (const { page, stamp, text, failure } of scans.scanRows(db, contentHash)) {
    if (isAllowed && failure === SECRETS_REASON) scans.deleteScanRow(db, contentHash, page);
    else if (!isAllowed && text && holdsSecrets(text, note))
      scans.saveScanRow(db, contentHash, { page, stamp, text: null, words: null, failure: SECRETS_REASON });
  }
  return scans.scanRows(db, contentHash);
}

function stampOf(rows: Row[], { scannedPages }: StoredNote): string {
  const stamps = new Map(rows.map(({ page, stamp }) => [page, stamp]));
  const isWhole = rows.length > 0 && scannedPages.every((page) => stamps.get(page) === rows[0].stamp);
  return isWhole ? rows[0].stamp : scans.OCR_STATE.unfinished;
}

/** Keeps the text of scanned documents in step with what OCR has found in them. */
export class ScannedText {
  private readonly notes: NoteWriter;
  private seenChoice: string | undefined;

  constructor(notes: NoteWriter) {
    this.notes = notes;
  }

  /** Returns whether there was anything to do. No file may be half written. */
  step(db: Connection, settings: Settings): boolean {
    this.followChoice(db, settings);
    const lagging = scans.laggingDocuments(db, DOCUMENTS_PER_STEP);
    if (lagging.length === 0) return false;
    const changed = db.write(() =>
      lagging.flatMap((id) => this.update(db, noteById(db, id)!, settings) ?? []),
    );
    for (const cut of changed) this.notes.rewrite(db, cut.note.path, batchOf([cut]));
    return true;
  }

  private followChoice(db: Connection, settings: Settings): void {
    const choice = JSON.stringify(settings.withoutOcr);
    if (choice === this.seenChoice) return;
    const changed = scans
      .scannedDocuments(db)
      .filter(([, path, stamp]) => isTurnedOff(settings, path) !== (stamp === scans.OCR_STATE.turnedOff));
    if (changed.length > 0) db.write(() => changed.forEach(([id]) => scans.setOcrStamp(db, id, null)));
    this.seenChoice = choice;
  }

  /** Returns the document as it is to be written, or only stamps it if nothing was found in it. */
  private update(db: Connection, note: StoredNote, settings: Settings): CutNote | undefined {
    const isOff = isTurnedOff(settings, note.path);
    const rows = isOff
      ? []
      : screenedRows(db, note, settings).filter(({ page }) => note.scannedPages.includes(page));
    const ocrStamp = isOff ? scans.OCR_STATE.turnedOff : stampOf(rows, note);
    if (note.ocrLines === null && rows.every(({ text, failure }) => !text && !failure))
      return void scans.setOcrStamp(db, note.id, ocrStamp);

    const original: Original = note.ocrLines
      ? (JSON.parse(note.ocrLines) as Original)
      : {
          inserted: [],
          headings: headingsOf(db, note.id),
          pageStarts: note.pageStarts,
          warning: note.warning,
        };
    const stored = loadBlocks(db, note).reduce((all, { text }) => all + text, '');
    const { inserted, ...body } = withScannedText(
      { ...original, text: withoutInserted(stored, original.inserted) },
      new Map(rows.map(({ page, text }) => [page, text ?? ''])),
    );
    const nameOnly = body.text.trim() === '';
    const failed = rows.filter(({ failure }) => failure);
    const lost =
      !nameOnly &&
      failed.length > 0 &&
      `Scanned pages were left out: ${failed.length}, from page ${failed[0].page}. ${failed[0].failure}`;
    const facts: StoredNote = {
      ...note,
      nameOnly,
      pageStarts: body.pageStarts,
      skipped: nameOnly ? (failed[0]?.failure ?? null) : null,
      warning: [original.warning, lost].filter(Boolean).join(' ') || null,
      ocrStamp,
      ocrLines: JSON.stringify({ ...original, inserted } satisfies Original),
    };
    return cutNote(facts, { ...body, links: linksFrom(db, note.id) });
  }
}
