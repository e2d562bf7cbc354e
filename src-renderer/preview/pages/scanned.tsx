import { type ReactNode, useEffect, useRef } from 'react';
import type { NoteAddress } from '../../../src-main/contract/note.ts';
import type { ScannedWord } from '../../../src-main/contract/ocr.ts';
import type { Range } from '../../../src-main/contract/response.ts';
import { api } from '../../shared/api.ts';
import { splitByRanges } from '../../shared/ranges.ts';
import { bringIntoView } from '../scrolling.ts';

/** The words that were recognised on each page, counted from 0. */
export type Scans = Map<number, ScannedWord[]>;

/** The pages are worth showing without their words. */
export async function loadScans(note: NoteAddress): Promise<Scans> {
  const pages = await api.scannedWords(note).catch(() => []);
  return new Map(pages.map(({ page, words }) => [page - 1, words]));
}

export const scannedText = (words: ScannedWord[] = []): string => words.map(({ text }) => text).join(' ');

interface Props {
  words: ScannedWord[];
  /** In the words' `scannedText`. */
  ranges: Range[];
  current: number | null;
  /** Whether the view is to go to the current match. */
  seeking: object | false;
}

const percent = (fraction: number) => `${fraction * 100}%`;

/** Boxes over a picture of a page, around the words that match. */
export function WordBoxes({ words, ranges, current, seeking }: Props): ReactNode {
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mark = layer.current!.querySelector('mark[data-current]');
    if (mark && seeking) bringIntoView(mark);
  }, [current, seeking]);

  const boxes: ReactNode[] = [];
  let offset = 0;
  for (const { text, box } of words) {
    const found = splitByRanges(text, ranges, offset).flatMap(({ match }) => match ?? []);
    const [left, top, width, height] = box.map(percent);
    if (found.length > 0) {
      boxes.push(
        <mark
          key={offset}
          data-current={found.includes(current!) || undefined}
          style={{ left, top, width, height }}
        >
          <span className="visually-hidden">{text}</span>
        </mark>,
      );
    }
    offset += text.length + 1;
  }
  return (
    <div ref={layer} className="word-boxes">
      {boxes}
    </div>
  );
}
