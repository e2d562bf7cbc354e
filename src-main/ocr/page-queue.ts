import type { NoteAddress } from '../contract/note.ts';
import type { PageRequest } from './recogniser.ts';

/** A picture or a PDF with pages that wait for OCR. */
export interface WaitingScan extends NoteAddress {
  type: string;
  contentHash: string;
  pages: number[];
  /** With those that have been read. */
  allPages: number;
}

export interface PageJob extends WaitingScan, PageRequest {}

const pageKey = ({ contentHash }: WaitingScan, page: number): string => `${contentHash} ${page}`;
const placeKey = ({ path, part, contentHash }: WaitingScan): string => [path, part, contentHash].join('\0');

/** Hands out pages to several readers. Each keeps to one file until its end, and copies are read once. */
export class PageQueue {
  done = 0;
  /** The next file last. */
  private waiting: WaitingScan[][] = [];
  private readonly inHand = new Map<number, WaitingScan[]>();
  private readonly unread = new Set<string>();
  private readonly taken = new Set<string>();
  /** Documents that are no longer what the index says. */
  private readonly missed = new Set<string>();

  get left(): number {
    return this.unread.size;
  }

  get files(): number {
    return this.waiting.length;
  }

  /** Takes a fresh list of all that waits, file by file. */
  fill(files: WaitingScan[][], exists: (path: string) => boolean): void {
    const isWanted = (scan: WaitingScan): boolean => !this.missed.has(placeKey(scan));
    const wanted = files
      .map((file) => file.filter(isWanted))
      .filter(([first]) => first && exists(first.path));
    const open = new Set([...this.inHand.values()].map(([first]) => first?.path));
    this.waiting = wanted.filter(([{ path }]) => !open.has(path)).reverse();
    this.unread.clear();
    for (const scan of wanted.flat()) for (const page of scan.pages) this.unread.add(pageKey(scan, page));
  }

  take(reader: number, mayBeginFile: boolean): PageJob | undefined {
    for (;;) {
      const file = this.inHand.get(reader) ?? [];
      const [scan] = file;
      if (!scan) {
        const next = mayBeginFile ? this.waiting.pop() : undefined;
        if (!next) return undefined;
        this.inHand.set(reader, next);
        continue;
      }
      const isFree = (page: number): boolean =>
        this.unread.has(pageKey(scan, page)) && !this.taken.has(pageKey(scan, page));
      const page = this.missed.has(placeKey(scan)) ? undefined : scan.pages.find(isFree);
      if (page !== undefined) {
        this.taken.add(pageKey(scan, page));
        return { ...scan, page, laterParts: file.slice(1).flatMap(({ part }) => part ?? []) };
      }
      file.shift();
    }
  }

  finish(job: PageJob, wasRead: boolean): void {
    const key = pageKey(job, job.page);
    if (wasRead) {
      this.unread.delete(key);
      this.done++;
    } else {
      // A copy may still have it.
      this.taken.delete(key);
      this.missed.add(placeKey(job));
    }
  }
}
