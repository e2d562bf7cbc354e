// Pictures with known words, drawn by ImageMagick, so that nothing of Dowser's has a hand in them.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder, copyFile } from '../files.ts';
import { CACHE } from '../support.ts';

export interface Pictures {
  name: string;
  folder: string;
  /** By file name. A file that is not here has no text. */
  phrases: Map<string, string>;
}

/** Debian's mate-backgrounds: twelve photos of nature, none with text. */
const PHOTOS = '/usr/share/backgrounds/mate/nature';
const HOUSEHOLD = join(import.meta.dirname, '../../../shared/data/household');
const PROSE =
  'Thank you for your letter of 12 March. We have now inspected the property and enclose our estimate for the ' +
  'work. The gutters on the north side are blocked, and several slates have slipped above the kitchen. Payment ' +
  'is due within thirty days of the date of this invoice. Please quote your reference when you telephone.\n\n';
const TILL = 'CORNER GROCER\n14 Mill Lane\n\nOat milk          1.85\nSourdough loaf    3.20\n';

const words = (options: string): string[] => options.split(' ').filter(Boolean);
const convert = (...args: string[]): unknown => execFileSync('convert', args);

/** A4 at 300 dots an inch, in 11 points, with 60 words to a paragraph. */
function page(phrase: string, paragraphs: number): string[] {
  const prose = PROSE.replace(/(.{80,}?) /g, '$1\n').repeat(paragraphs / 2);
  return [
    ...words('-size 2480x3508 xc:white -colorspace gray -depth 8 -units PixelsPerInch -density 300'),
    ...words('-font Liberation-Serif -pointsize 11 -interline-spacing 12 -annotate +300+300'),
    `${prose}${phrase}.\n\n${prose}`,
  ];
}

const PAGES: [file: string, phrase: string, treatment: string][] = [
  ['clean.png', 'The chimney needs repointing', ''],
  ['bilevel.tif', 'A heron nests beside the skylight', '-threshold 55% -compress Group4'],
  ['blurred.jpg', 'Your deposit was refunded', '-blur 0x1.5 +level 15%,90% -quality 50'],
  ['coarse.jpg', 'Lead flashing was replaced', '-resample 150 -quality 70'],
  ['crooked.jpg', 'The warranty lasts fifteen years', '-rotate 2 -quality 80'],
  ['skewed.jpg', 'Scaffolding arrives on Tuesday', '-rotate 10 -quality 80'],
  ['sideways.png', 'The cellar is damp in winter', '-rotate 90'],
  ['dark.png', 'Both valves were tightened', '-negate +level 12%,85%'],
];
const RECEIPTS = [
  ['IMG_2001.jpg', 'Smoked paprika'],
  ['IMG_2002.jpg', 'Dried apricots'],
];

const photos = (): string[] => readdirSync(PHOTOS).map((name) => join(PHOTOS, name));

function receipt(phrase: string, size: string, to: string): void {
  convert(
    join(PHOTOS, 'Wood.jpg'),
    ...words('( -background #eee9df -fill #333 -font Liberation-Mono -pointsize 48'),
    `label:${TILL}${phrase}    2.10\n\nTOTAL             7.15\nThank you, come again`,
    ...words('-bordercolor #eee9df -border 70 -background none -rotate 5 ) -gravity center -composite'),
    ...words(`-scale ${size} -quality 85`),
    to,
  );
}

async function made(name: string, phrases: string[][], fill: (folder: string) => void): Promise<Pictures> {
  const folder = join(CACHE, 'ocr', name);
  await cachedFolder(folder, '1', () => fill(folder));
  return { name, folder, phrases: new Map(phrases.map(([file, phrase]) => [file, phrase])) };
}

export const pages = (): Promise<Pictures> =>
  made('pages', PAGES, (folder) => {
    for (const [file, phrase, treatment] of PAGES)
      convert(...page(phrase, 6), ...words(treatment), join(folder, file));
  });

export const mostlyPhotos = (): Promise<Pictures> =>
  made('photos', RECEIPTS, (folder) => {
    photos().forEach((photo, index) => {
      for (const [copy, turn] of ['', '-flop'].entries())
        convert(
          photo,
          ...words(`${turn} -resize 4032x3024! -quality 85`),
          join(folder, `IMG_${copy}${index}.jpg`),
        );
    });
    for (const [file, phrase] of RECEIPTS) receipt(phrase, '4032x3024', join(folder, file));
  });

/** The real pictures of the public test data, in the formats that both programs open. */
export function household(): Promise<Pictures> {
  const rows = readFileSync(`${HOUSEHOLD}.tsv`, 'utf8')
    .split('\n')
    .map((row) => row.split('\t'))
    .filter(([file]) => /\.(?:png|jpg|tif)$/.test(file));
  return made('household', rows, (folder) => {
    for (const [file] of rows) copyFile(join(HOUSEHOLD, file), join(folder, file));
  });
}

export const largePhoto = (): Promise<Pictures> =>
  made('50-megapixel photo', RECEIPTS.slice(0, 1), (folder) =>
    receipt(RECEIPTS[0][1], '8192x6144', join(folder, RECEIPTS[0][0])),
  );

export const largePage = (): Promise<Pictures> =>
  made('50-megapixel page', PAGES.slice(0, 1), (folder) =>
    convert(...page(PAGES[0][1], 6), ...words('-scale 240%'), join(folder, PAGES[0][0])),
  );

/** Pages of few words, since the memory for a page is that of its picture. Its grain gives the file a real size. */
export const longScan = (): Promise<Pictures> =>
  made('300-page scan', [['scan.pdf', PAGES[1][1]]], (folder) => {
    const sheets = PAGES.slice(0, 2).map(([, phrase], index) => {
      const sheet = join(folder, `${index}.jpg`);
      convert(
        ...page(phrase, 0),
        ...words('+level 5%,90% -seed 1 -attenuate 0.2 +noise gaussian -quality 60'),
        sheet,
      );
      return sheet;
    });
    execFileSync('img2pdf', [
      ...Array<string>(299).fill(sheets[0]),
      sheets[1],
      '-o',
      join(folder, 'scan.pdf'),
    ]);
    for (const sheet of sheets) rmSync(sheet);
  });
