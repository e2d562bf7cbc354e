import * as v from 'valibot';
import { DowserError } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';
import type { OcrApi } from '../contract/ocr.ts';
import { Text, validate } from '../contract/validate.ts';
import { OcrProcess } from '../ocr/ocr-process.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import { readAddress } from './library.ts';
import type { Models } from './models.ts';
import type { OcrLanguages } from './ocr-languages.ts';
import type { Read } from './retrieval.ts';

interface Parts {
  read: Read;
  models: Models;
  ocrLanguages: OcrLanguages;
  spawnProcess: SpawnProcess;
  /** Told when the languages have changed. */
  onChange(): void;
}

const VIEWER_IDLE_MS = 30_000;
const Page = v.pipe(
  v.number('must be a number'),
  v.integer('must be a whole number'),
  v.minValue(1, 'must be 1 or more'),
);

const checked = (address: NoteAddress | undefined): NoteAddress => readAddress(address?.path, address?.part);

export function ocrCalls({ read, models, ocrLanguages, spawnProcess, onChange }: Parts): {
  calls: OcrApi;
  close(): void;
} {
  // Apart from those that read scans, since someone waits for it.
  const viewer = new OcrProcess(spawnProcess);
  let idle: NodeJS.Timeout | undefined;
  let isClosed = false;

  const calls: OcrApi = {
    scannedWords: async (address) => {
      const note = checked(address);
      return read((service) => service.scannedWords(note));
    },
    picture: async (address, page) => {
      const [note, number] = [checked(address), validate(Page, page, 'page')];
      await read((service) => service.readNote(note));
      if (isClosed) throw new DowserError('cancelled', 'Dowser is closing.');
      clearTimeout(idle);
      try {
        return await viewer.call((recogniser) => recogniser.picture(note, number));
      } finally {
        clearTimeout(idle);
        idle = setTimeout(() => viewer.stop(), VIEWER_IDLE_MS).unref();
      }
    },
    ocrLanguages: async () => ocrLanguages.list(await read((service) => service.commonLanguages())),
    installOcrLanguage: async (code) => {
      await ocrLanguages.install(validate(Text, code, 'the language'), models.isOffline);
      onChange();
    },
    removeOcrLanguage: async (code) => {
      await ocrLanguages.remove(validate(Text, code, 'the language'));
      onChange();
    },
  };
  const close = (): void => {
    isClosed = true;
    viewer.stop();
    ocrLanguages.close();
  };
  return { calls, close };
}
