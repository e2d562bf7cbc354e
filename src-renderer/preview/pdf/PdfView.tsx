import './pdf.css';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Preview } from '../../../src-main/contract/desktop.ts';
import type { Place } from '../../search/selection.ts';
import { useMatches } from '../matches.ts';
import { MatchStepper } from '../MatchStepper.tsx';
import type { Viewing } from '../viewing.ts';
import { openPdf, type PdfFile } from './pdf-file.ts';
import { PdfPage } from './PdfPage.tsx';

/** Pages are drawn again only when the pane has grown or shrunk past a step. */
const WIDTH_STEP = 200;

/** About where on its page a line of the indexed text starts. It errs early, so the match is not passed. */
function offsetInPage({ text, firstLine, pageStarts }: Preview, { line, page }: Place): number {
  const start = pageStarts[(page ?? 1) - 1] ?? line;
  return text
    .split('\n', Math.max(line - firstLine, 0))
    .slice(Math.max(start - firstLine, 0))
    .join('').length;
}

function Pages({ file, preview, place, query, goal }: Viewing & { file: PdfFile }): ReactNode {
  const pages = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const first = Math.min(place.page ?? 1, file.count) - 1;
  const start = useMemo(() => offsetInPage(preview, place), [preview, place]);
  const matches = useMatches(file, query, { part: first, start, end: Infinity }, goal);
  const { current } = matches;
  const wanted = current?.part ?? first;

  useLayoutEffect(() => {
    const element = pages.current!;
    const measure = () => setWidth(Math.ceil(element.clientWidth / WIDTH_STEP) * WIDTH_STEP);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const page = pages.current!.children[wanted];
    const mark = page.querySelector('mark[data-current]');
    (mark ?? page).scrollIntoView({ block: mark ? 'nearest' : 'start' });
  }, [wanted, goal]);

  return (
    <>
      <div className="preview-scroller pdf" tabIndex={0} role="group" aria-label="Pages">
        <div ref={pages} className="pdf-pages">
          {Array.from({ length: file.count }, (_, part) => (
            <PdfPage
              key={part}
              file={file}
              part={part}
              width={width}
              ranges={matches.rangesOf(part)}
              current={current?.part === part ? current.index : null}
            />
          ))}
        </div>
      </div>
      <MatchStepper matches={matches} />
    </>
  );
}

/** The real pages of a PDF, or `fallback` if it is locked or damaged. */
export default function PdfView({ fallback, ...viewing }: Viewing & { fallback: ReactNode }): ReactNode {
  const { path } = viewing.preview;
  const { document } = viewing;
  const [opened, setOpened] = useState<{ of: unknown; file: PdfFile | null }>();
  useEffect(() => {
    const opening = new AbortController();
    void openPdf(path, opening.signal)
      .catch(() => null)
      .then((file) => opening.signal.aborted || setOpened({ of: document, file }));
    return () => opening.abort();
  }, [path, document]);

  // New text means that the file has changed, and the old one is closed.
  if (opened?.of !== document) return <div className="preview-scroller pdf" />;
  return opened.file ? <Pages file={opened.file} {...viewing} /> : fallback;
}
