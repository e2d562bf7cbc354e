import { readBody } from './body.ts';
import { contains, type Grey, placeIn, pointIn } from './grey.ts';
import { coveredShare, type TextLine } from './locate/text-lines.ts';
import { readStrip, readWithCare } from './strips.ts';
import type { Line, Paragraph, ReadText, Word } from './tesseract.ts';
import { meanConfidence, standsAlone, sureLetters, trusted, worth } from './trust.ts';

/** A few lines are tried first, each cut to this many times its height, until so many sure letters lead. */
const TRIAL = { lines: 5, length: 9, lead: 10, fewest: 4 };
/** With less, it is a sign or a label and not a page. */
const BODY = { lines: 6, letters: 70 };
/** A line of a page is read again by itself if less of it was read, or less surely. */
const WELL_READ = { share: 0.7, confidence: 80 };
const MOST_STRIPS = 120;

const turned = (line: TextLine): TextLine => ({ ...line, angle: line.angle + Math.PI });

export function promiseOf(lines: TextLine[]): number {
  return lines.reduce((sum, { promise }) => sum + promise, 0);
}

function makesPage(lines: TextLine[]): boolean {
  return lines.length >= BODY.lines && promiseOf(lines) >= BODY.letters;
}

/** The lines the right way up, or none if they read as text neither way. */
async function upright(read: ReadText, picture: Grey, lines: TextLine[]): Promise<TextLine[]> {
  let [asFound, upsideDown] = [0, 0];
  for (const line of lines.slice(0, makesPage(lines) ? 2 * TRIAL.lines : TRIAL.lines)) {
    const sample = { ...line, length: Math.min(line.length, line.height * TRIAL.length) };
    asFound += sureLetters(await readStrip(read, picture, sample));
    if (asFound - upsideDown >= TRIAL.lead) break;
    upsideDown += sureLetters(await readStrip(read, picture, turned(sample)));
    if (upsideDown - asFound >= TRIAL.lead) break;
  }
  if (Math.max(asFound, upsideDown) < TRIAL.fewest) return [];
  return upsideDown > asFound ? lines.map(turned) : lines;
}

/** From the top down, and from left to right within a row. */
function inReadingOrder(lines: TextLine[]): TextLine[] {
  const place = (line: TextLine): number[] => placeIn(lines[0], line.centre);
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => place(a)[1] - place(b)[1])) {
    const row = rows.at(-1);
    if (row && place(line)[1] - place(row[0])[1] < Math.min(line.height, row[0].height) / 2) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => place(a)[0] - place(b)[0]));
}

/** Puts `words` where the first of `old` stood. */
function replaced(page: Paragraph[], old: Word[], words: Line): Paragraph[] {
  const replace = (word: Word): Word[] => (word === old[0] ? words : old.includes(word) ? [] : [word]);
  return page.map((paragraph) => paragraph.map((line) => line.flatMap(replace)));
}

/** Reads lines that run one way: as a page if they make one, and then singly those that this read badly. */
export async function readLines(read: ReadText, picture: Grey, found: TextLine[]): Promise<Paragraph[]> {
  const lines = await upright(read, picture, found);
  if (lines.length === 0) return [];
  const [body] = [...Map.groupBy(lines, ({ isLightOnDark }) => isLightOnDark).values()].sort(
    (a, b) => promiseOf(b) - promiseOf(a),
  );
  let page = makesPage(body) ? await readBody(read, picture, body) : [];
  const wordsOn = (line: TextLine): Word[] => {
    // A word may reach in from beyond an end.
    const ends = [-0.45, 0.45].map((share) => pointIn(line, share * line.length, 0));
    return page
      .flat(2)
      .filter((word) => contains(line, word.centre) || ends.some((end) => contains(word, end)));
  };
  const isWellRead = (line: TextLine): boolean => {
    const words = wordsOn(line).map((word) => ({
      ...word,
      length: word.length + word.height,
      height: line.height * 2,
    }));
    return coveredShare(line, words) >= WELL_READ.share && meanConfidence(words) >= WELL_READ.confidence;
  };

  const apart: Paragraph = [];
  for (const line of inReadingOrder(lines.filter((each) => !isWellRead(each)).slice(0, MOST_STRIPS))) {
    const [old, words] = [wordsOn(line), trusted(await readWithCare(read, picture, line))];
    if (old.length > 0) page = worth(words) > worth(old) ? replaced(page, old, words) : page;
    else if (standsAlone(words) && coveredShare(line, page.flat(2)) < 0.5) apart.push(words);
  }
  return [...page.map((paragraph) => paragraph.map(trusted)), apart];
}
