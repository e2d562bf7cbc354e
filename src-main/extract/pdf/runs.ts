// PDFium sorts the pieces of a line from left to right. That is undone here where it is not the reading order.
import { leavesOf, objectsOf } from './objects.ts';
import { type Pdfium, readNumbers, textCalls } from './pdfium.ts';

/** Text that one instruction draws, with the space that follows it. */
export interface TextRun {
  text: string;
  size: number;
  /** Its place in the direction in which lines follow each other, growing from the first to the last. */
  offset: number;
  isHorizontal: boolean;
}

/** `first` is the index of its first character. On the page, y grows upwards. */
interface Piece {
  object: number;
  first: number;
  text: string;
  x: number;
  y: number;
}

type OriginOf = (index: number) => number[];

/** What PDFium gives for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const MAY_BE_VERTICAL = /^[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\u3000\ufe10-\ufe48\uff01-\uff60]/u;
const LONE_ACCENT = /^[¨´ˆ˜ˇ˘˚¸]\s*$/;
export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const WORDS_OF_ONE_DIRECTION = new RegExp(
  [RIGHT_TO_LEFT.source, '[A-Za-z]']
    .map((letter) => String.raw`[()[\]]?${letter}\S*`)
    .map((word) => `(?<!\\S)${word}(?: ${word})+`)
    .join('|'),
  'g',
);

/** The indexes of the characters. PDFium reverses a quotation's words when its line runs the other way. */
function readingOrder(characters: string[], originOf: OriginOf): number[] {
  const order = characters.map((_, index) => index);
  if (!characters.some((character) => character >= '\u0590' && RIGHT_TO_LEFT.test(character))) return order;
  const text = characters.map((character) => character[0]).join('');
  for (const { 0: words, index } of text.matchAll(WORDS_OF_ONE_DIRECTION)) {
    const advance = originOf(index + words.lastIndexOf(' ') + 1)[0] - originOf(index)[0];
    if (advance * (RIGHT_TO_LEFT.test(words.slice(0, 2)) ? -1 : 1) > -1) continue;
    let at = index;
    for (const word of [...words.matchAll(/[^ ()[\]]+|[ ()[\]]+/g)].toReversed()) {
      for (let i = 0; i < word[0].length; i++) order[at++] = index + word.index + i;
    }
  }
  return order;
}

function piecesOf(library: Pdfium, textPage: number, originOf: OriginOf): Piece[] {
  const calls = textCalls(library);
  const characters: string[] = [];
  for (let index = 0, count = library.FPDFText_CountChars(textPage); index < count; index++) {
    const code = calls.FPDFText_GetUnicode(textPage, index);
    characters.push(code === LINE_END_HYPHEN ? '-' : String.fromCodePoint(code >>> 0 > 0x10ffff ? 0 : code));
  }
  const pieces: Piece[] = [];
  let piece: Piece | undefined;
  for (const index of readingOrder(characters, originOf)) {
    const object = characters[index] > ' ' ? calls.FPDFText_GetTextObject(textPage, index) : piece?.object;
    if (object !== undefined && object !== piece?.object) {
      const [x, y] = originOf(index);
      pieces.push((piece = { object, first: index, text: '', x, y }));
    }
    if (piece) piece.text += characters[index];
  }
  return pieces;
}

/** TeX draws an accent and then the rest of the word, which starts a little to the accent's left. */
function putAccentsBeforeLetters(pieces: Piece[]): void {
  for (let place = 1; place < pieces.length; place++) {
    const accent = pieces[place];
    if (!LONE_ACCENT.test(accent.text)) continue;
    const [before, after] = [pieces[place - 1], pieces[place + 1]];
    const distanceTo = ({ x, y }: Piece): number => Math.hypot(x - accent.x, y - accent.y);
    if (!after || distanceTo(before) < distanceTo(after)) {
      before.text = accent.text[0] + before.text + accent.text.slice(1);
    } else {
      after.text = accent.text[0] + after.text;
    }
    pieces.splice(place--, 1);
  }
}

/** The text of a page, in the order in which it is read. */
export function runsOf(library: Pdfium, page: number): TextRun[] {
  const calls = textCalls(library);
  using freed = new DisposableStack();
  const textPage = freed.adopt(library.FPDFText_LoadPage(page), library.FPDFText_ClosePage);
  const originOf: OriginOf = (index) =>
    readNumbers(library, 'double', 2, (at) => calls.FPDFText_GetCharOrigin(textPage, index, at, at + 8));
  const [left, top, right, bottom] = readNumbers(library, 'float', 4, (at) =>
    library.FPDF_GetPageBoundingBox(page, at),
  );
  const isShown = ([x, y]: number[]): boolean => x >= left && x <= right && y >= bottom && y <= top;
  // A book scanned two pages to a sheet is often cropped to one.
  const pieces = piecesOf(library, textPage, originOf).filter(
    ({ x, y, first, text }) => isShown([x, y]) || isShown(originOf(first + text.trimEnd().length - 1)),
  );
  putAccentsBeforeLetters(pieces);

  let hasVertical = false;
  const runs = pieces.map(({ object, first, text, x, y }, place) => {
    const [, b, c, d] = readNumbers(library, 'float', 6, (at) =>
      calls.FPDFText_GetMatrix(textPage, first, at),
    );
    const scale = Math.hypot(c, d) || 1;
    const size = scale * Math.abs(calls.FPDFText_GetFontSize(textPage, first));
    const isLevel = Math.abs(b) < 0.01 * scale;
    const isInColumn = ([otherX, otherY]: number[], leeway: number): boolean =>
      Math.abs(otherX - x) < size / 4 && Math.abs(Math.abs(otherY - y) - size) < size * leeway;
    // A letter that is placed by itself shows its direction only by its neighbours.
    const isVertical =
      isLevel &&
      MAY_BE_VERTICAL.test(text) &&
      (text.trimEnd().length > 1
        ? isInColumn(originOf(first + 1), 2 / 3)
        : [pieces[place - 1], pieces[place + 1]].some(
            (other) => other && isInColumn([other.x, other.y], 1 / 8),
          ));
    hasVertical ||= isVertical;
    return isVertical
      ? { object, size, text: text.trimEnd(), offset: -x, isHorizontal: false }
      : { object, size, text, offset: -(c * x + d * y) / scale, isHorizontal: isLevel };
  });
  if (!hasVertical) return runs;
  const drawn = objectsOf(library, page).flatMap((object) => leavesOf(library, object));
  const places = new Map(drawn.map((object, place) => [object, place]));
  return runs.sort((one, other) => places.get(one.object)! - places.get(other.object)!);
}
