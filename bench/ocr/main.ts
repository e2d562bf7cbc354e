// OCR beside Debian's tesseract: node bench/ocr/main.ts [pages|photos|household|photo50|page50|scan300]...
// It needs a build, and the packages tesseract-ocr, imagemagick, img2pdf, fonts-liberation and mate-backgrounds.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '../../src-main/engine.ts';
import { bytesIn, emptyFolder } from '../files.ts';
import { chosenParts } from '../parts.ts';
import { dowser, run, timed } from '../processes.ts';
import { duration, megabytes, type Outcome, printOutcomes, printSection, versus } from '../report.ts';
import { CACHE, printTable } from '../support.ts';
import * as files from './files.ts';

const MOST_BYTES = 600e6;

interface Reading {
  ms: number;
  /** By file name. */
  texts: Map<string, string>;
}

const namesIn = ({ folder }: files.Pictures): string[] =>
  readdirSync(folder).filter((name) => !name.startsWith('.'));

/** The whole command from nothing. It has no model, so that nothing is embedded. */
async function withDowser(pictures: files.Pictures): Promise<Reading & { memory: number }> {
  const dataDir = emptyFolder(join(CACHE, 'ocr', 'data'));
  const modelDir = join(dataDir, 'no models');
  const env = { DOWSER_DATA_DIR: dataDir, DOWSER_MODEL_DIR: modelDir, DOWSER_OFFLINE: '1' };
  const { ms, peak } = await run(dowser('add', pictures.folder), env);
  const engine = openEngine({ dataDir, modelDir });
  const texts = new Map<string, string>();
  for (const name of namesIn(pictures))
    texts.set(name, (await engine.readNote(join(pictures.folder, name))).text);
  await engine.close();
  return { ms, texts, memory: peak.resident };
}

/** One process for each core with one thread each, which is its quickest way through many files. */
async function withTesseract(pictures: files.Pictures): Promise<Reading> {
  const waiting = namesIn(pictures).values();
  const texts = new Map<string, string>();
  const work = async (): Promise<void> => {
    for (const name of waiting) {
      const { stdout } = await run(['tesseract', join(pictures.folder, name), '-'], {
        OMP_THREAD_LIMIT: '1',
      });
      texts.set(name, stdout);
    }
  };
  return { ms: await timed(() => Promise.all(Array.from({ length: availableParallelism() }, work))), texts };
}

function score({ phrases }: files.Pictures, { texts }: Reading): { found: number; junk: number } {
  const plain = (text: string): string =>
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .toLowerCase();
  const withoutText = [...texts].flatMap(([name, text]) => (phrases.has(name) ? [] : text)).join(' ');
  return {
    found: [...phrases].filter(([name, phrase]) => plain(texts.get(name)!).includes(plain(phrase))).length,
    junk: withoutText.match(/[\p{L}\p{N}]+/gu)?.length ?? 0,
  };
}

async function compare(pictures: files.Pictures, speedUp: number): Promise<Outcome[]> {
  const readings = { Dowser: await withDowser(pictures), tesseract: await withTesseract(pictures) };
  printSection(`OCR: ${pictures.name}`, `${namesIn(pictures).length} files.`);
  printTable([
    ['Program', 'Time', 'Phrases found', 'Words in photos without text'],
    ...Object.entries(readings).map(([name, reading]) => {
      const { found, junk } = score(pictures, reading);
      return [name, duration(reading.ms), `${found} of ${pictures.phrases.size}`, String(junk)];
    }),
  ]);
  const [ours, theirs] = Object.values(readings).map((reading) => score(pictures, reading).found);
  return [
    ...versus(`Time, ${pictures.name}`, readings.Dowser.ms, [['tesseract', readings.tesseract.ms]], speedUp),
    {
      work: `Phrases, ${pictures.name}`,
      dowser: String(ours),
      beside: `tesseract: ${theirs}`,
      target: 'as many',
      met: ours >= theirs,
    },
  ];
}

async function weigh(pictures: files.Pictures): Promise<Outcome[]> {
  const reading = await withDowser(pictures);
  if (score(pictures, reading).found === 0) throw new Error(`The ${pictures.name} was not read`);
  return [
    {
      work: `Peak memory of all processes, ${pictures.name} (${megabytes(bytesIn(pictures.folder))})`,
      dowser: megabytes(reading.memory),
      target: `under ${megabytes(MOST_BYTES)}`,
      met: reading.memory < MOST_BYTES,
    },
  ];
}

const PARTS: Record<string, () => Promise<Outcome[]>> = {
  pages: async () => compare(await files.pages(), 0.67),
  photos: async () => compare(await files.mostlyPhotos(), 2),
  household: async () => compare(await files.household(), 0.67),
  photo50: async () => weigh(await files.largePhoto()),
  page50: async () => weigh(await files.largePage()),
  scan300: async () => weigh(await files.longScan()),
};

const outcomes: Outcome[] = [];
for (const part of chosenParts(PARTS)) outcomes.push(...(await part()));
printOutcomes(outcomes);
