import type { NoteAddress } from './note.ts';

/** A picture past one of these is refused before it is decoded. */
export const PICTURE_LIMITS = { megapixels: 120, pages: 5000 } as const;

export interface ScannedWord {
  text: string;
  /** Left, top, width and height, as fractions of the page the way it is shown: after EXIF or PDF rotation. */
  box: [number, number, number, number];
}

export interface ScannedPage {
  /** From 1. */
  page: number;
  /** In reading order. */
  words: ScannedWord[];
}

/** A picture in a form that a web page can show. */
export interface Picture {
  mediaType: 'image/jpeg';
  bytes: Uint8Array;
  /** How many pages its file has. */
  pages: number;
}

export interface OcrLanguage {
  /** Tesseract's name for it, such as `deu`. */
  code: string;
  name: string;
  /** The size of its download. */
  bytes: number;
  /** English is `built-in`. A `missing` one was chosen, but its file is gone or damaged. */
  state: 'built-in' | 'installed' | 'missing' | 'available';
  /** Why one that is not installed is worth having: it is the language of the system, or of many notes. */
  suggestedBy: 'system' | 'notes' | null;
}

/** Text in pictures and scans. */
export interface OcrApi {
  /** The pages of an indexed note on which words were recognised. */
  scannedWords(address: NoteAddress): Promise<ScannedPage[]>;
  /** A page, from 1, of an indexed picture of any format: upright, and no larger than a screen needs. */
  picture(address: NoteAddress, page: number): Promise<Picture>;

  ocrLanguages(): Promise<OcrLanguage[]>;
  /** Downloads a language and reads scans in it too, those already read included. */
  installOcrLanguage(code: string): Promise<void>;
  removeOcrLanguage(code: string): Promise<void>;
}
