import { constants, setPriority } from 'node:os';
import { DowserError, toErrorData } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';
import type { Picture } from '../contract/ocr.ts';
import { openPart } from '../extract/containers/open-parts.ts';
import { UnreadableFile } from '../extract/note.ts';
import { loadDecoder, openPage } from './decode/page-image.ts';
import { openPicture } from './decode/pictures.ts';
import { recognise, type RecognisedPage } from './recognise.ts';
import { type ScanAddress, ScanFiles } from './scan-files.ts';
import { type ReadText, startTesseract } from './tesseract.ts';

export interface PageRequest extends ScanAddress {
  type: string;
  page: number;
}

export type PageResult = RecognisedPage | { failure: string };

const PREVIEW_PIXELS = 5e6;

/** A failure to load says nothing about the page, and must not be recorded against it. */
function cannotStart(error: unknown): never {
  throw new DowserError('model-unavailable', `Scans cannot be read (${toErrorData(error).message}).`);
}

/** Decodes and reads pictures. It takes seconds and much memory, so it lives in a process of its own. */
export class Recogniser {
  private readonly files = new ScanFiles();
  private read!: ReadText;

  /** Before any page is read. From then on the process has the lowest priority. */
  async start(languages: string[], folder: string): Promise<void> {
    // First, since on Linux it holds only for threads that are started afterwards.
    setPriority(constants.priority.PRIORITY_LOW);
    this.read = await startTesseract(languages, folder);
  }

  /** Null if the file is no longer the one that was indexed. */
  async readPage(request: PageRequest): Promise<PageResult | null> {
    await loadDecoder(request.type).catch(cannotStart);
    try {
      const content = await this.files.open(request);
      if (content === null) return null;
      const result = await recognise(this.read, await openPage(content, request.type, request.page));
      return (await this.files.open(request)) === null ? null : result;
    } catch (error) {
      if (!(await this.files.open(request))) return null;
      if (error instanceof UnreadableFile) return { failure: error.message };
      throw error;
    }
  }

  async picture({ path, part }: NoteAddress, page: number): Promise<Picture> {
    const content = part === null ? path : (await openPart(path, part)).bytes;
    const { jpeg, pages } = await openPicture(content, page, 'colour');
    return { mediaType: 'image/jpeg', bytes: jpeg(PREVIEW_PIXELS), pages };
  }

  memory(): number {
    return process.memoryUsage.rss();
  }
}
