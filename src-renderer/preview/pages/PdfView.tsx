import './pages.css';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { MatchStepper } from '../MatchStepper.tsx';
import type { Viewing } from '../viewing.ts';
import { openPdf, type PdfFile } from './pdf-file.ts';
import { PdfPage } from './PdfPage.tsx';
import { WordBoxes } from './scanned.tsx';
import { usePages } from './use-pages.ts';

/** Pages are drawn again only when the pane has grown or shrunk past a step. */
const WIDTH_STEP = 200;
const NONE: never[] = [];

function Pages({ file, viewing }: { file: PdfFile; viewing: Viewing }): ReactNode {
  const { holder, matches, seeking } = usePages(file, viewing);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const element = holder.current!;
    const measure = () => setWidth(Math.ceil(element.clientWidth / WIDTH_STEP) * WIDTH_STEP);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [holder]);

  return (
    <>
      <div ref={holder} className="pages">
        {Array.from({ length: file.count }, (_, part) => {
          const words = file.scans.get(part);
          const current = matches.current?.part === part ? matches.current.index : null;
          const found = { ranges: matches.rangesOf(part), current, seeking: current !== null && seeking };
          return (
            <div key={part} className="page" role="group" aria-label={`Page ${part + 1}`}>
              <PdfPage
                file={file}
                part={part}
                width={width}
                {...found}
                ranges={words ? NONE : found.ranges}
              />
              {words && <WordBoxes words={words} {...found} />}
            </div>
          );
        })}
      </div>
      <MatchStepper matches={matches} />
    </>
  );
}

/** The real pages of a PDF, or `fallback` if it is locked or damaged. */
export default function PdfView({ fallback, ...viewing }: Viewing & { fallback: ReactNode }): ReactNode {
  const { path, part } = viewing.preview;
  const { edition } = viewing;
  const [opened, setOpened] = useState<{ edition: object; file: PdfFile | null }>();
  useEffect(() => {
    const opening = new AbortController();
    void openPdf({ path, part }, opening.signal)
      .catch(() => null)
      .then((file) => opening.signal.aborted || setOpened({ edition, file }));
    return () => opening.abort();
  }, [path, part, edition]);

  // When the file has changed, the old one is closed.
  if (opened?.edition !== edition) return <div className="pages" />;
  return opened.file ? <Pages file={opened.file} viewing={viewing} /> : fallback;
}
