import { TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { memo, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Range } from '../../../src-main/contract/response.ts';
import { splitByRanges } from '../../shared/ranges.ts';
import { bringIntoView, useNearView } from '../scrolling.ts';
import { type PdfFile, runsOf } from './pdf-file.ts';

/** A banner-shaped page must not ask for more canvas than the machine has. */
const MOST_PIXELS = 12e6;

/** The invisible text that lies over the picture of a page, for selecting and highlighting. */
interface Runs {
  elements: HTMLElement[];
  texts: string[];
}

async function draw(
  file: PdfFile,
  part: number,
  width: number,
  holder: HTMLElement,
  signal: AbortSignal,
): Promise<Runs> {
  const page = await file.document.getPage(part + 1);
  const natural = page.getViewport({ scale: 1 });
  const sharp = (width * Math.max(devicePixelRatio, 1.5)) / natural.width;
  const viewport = page.getViewport({
    scale: Math.min(sharp, Math.sqrt(MOST_PIXELS / natural.width / natural.height)),
  });
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  });
  signal.throwIfAborted();
  const painting = page.render({ canvas, viewport });
  signal.addEventListener('abort', () => painting.cancel());

  const container = Object.assign(document.createElement('div'), { className: 'pdf-text' });
  const [content] = await Promise.all([file.contentOf(part), painting.promise]);
  const layer = new TextLayer({ textContentSource: content, container, viewport: natural });
  await layer.render();
  signal.throwIfAborted();
  holder.style.aspectRatio = `${natural.width} / ${natural.height}`;
  holder.style.setProperty('--page-width', String(natural.width));
  holder.replaceChildren(canvas, container);
  return { elements: layer.textDivs, texts: runsOf(content) };
}

function highlight({ elements, texts }: Runs, ranges: Range[], current: number | null): void {
  let offset = 0;
  elements.forEach((element, at) => {
    const pieces = splitByRanges(texts[at].replace(/\n$/, ''), ranges, offset).map(({ text, match }) => {
      if (match === null) return text;
      const mark = Object.assign(document.createElement('mark'), { textContent: text });
      mark.toggleAttribute('data-current', match === current);
      return mark;
    });
    element.replaceChildren(...pieces);
    offset += texts[at].length;
  });
}

interface Props {
  file: PdfFile;
  part: number;
  width: number;
  ranges: Range[];
  current: number | null;
  /** Whether the view is to go to the current match. */
  seeking: object | false;
}

export const PdfPage = memo(function PdfPage({
  file,
  part,
  width,
  ranges,
  current,
  seeking,
}: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const near = useNearView(holder);
  const [runs, setRuns] = useState<Runs | null>(null);

  useEffect(() => {
    if (!near) return holder.current!.replaceChildren();
    const drawing = new AbortController();
    draw(file, part, width, holder.current!, drawing.signal).then(setRuns, () => {
      if (!drawing.signal.aborted) holder.current?.replaceChildren('This page cannot be drawn.');
    });
    return () => drawing.abort();
  }, [file, part, width, near]);

  // Only the first drawing for a match scrolls to it: the user may have scrolled away and back since.
  const reached = useRef<[number | null, object | false]>([null, false]);
  useEffect(() => {
    if (runs) highlight(runs, ranges, current);
    const mark = holder.current!.querySelector('mark[data-current]');
    const isReached = reached.current[0] === current && reached.current[1] === seeking;
    if (mark && seeking && !isReached) bringIntoView(mark);
    if (mark || current === null) reached.current = [current, seeking];
  }, [runs, ranges, current, seeking]);

  return (
    <div
      ref={holder}
      className="pdf-page"
      style={{ aspectRatio: `${file.size.width} / ${file.size.height}` }}
    />
  );
});
