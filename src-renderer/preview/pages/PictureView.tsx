import './pages.css';
import { type ReactNode, useMemo, useState } from 'react';
import { pictureUrl } from '../../../src-main/contract/reading.ts';
import { useLoaded } from '../../shared/use-loaded.ts';
import { MatchStepper } from '../MatchStepper.tsx';
import type { Viewing } from '../viewing.ts';
import { loadScans, scannedText, type Scans, WordBoxes } from './scanned.tsx';
import { usePages } from './use-pages.ts';

interface Props {
  viewing: Viewing;
  scans: Scans;
  onFailure(): void;
}

function Pictures({ viewing, scans, onFailure }: Props): ReactNode {
  const { preview } = viewing;
  const count = Math.max(preview.pageStarts.length, 1);
  const pages = useMemo(
    () => ({ count, textOf: (part: number) => scannedText(scans.get(part)) }),
    [count, scans],
  );
  const { holder, matches, seeking } = usePages(pages, viewing);
  // A box has its place only once the picture has its size.
  const [loaded, setLoaded] = useState<number[]>([]);

  return (
    <>
      <div ref={holder} className="pages">
        {Array.from({ length: count }, (_, part) => (
          <div key={part} className="page picture" data-waiting={!loaded.includes(part) || undefined}>
            <img
              src={pictureUrl(preview, part + 1)}
              alt={count > 1 ? `Page ${part + 1}` : preview.title}
              loading="lazy"
              draggable={false}
              onLoad={() => setLoaded((before) => [...before, part])}
              onError={part === 0 ? onFailure : undefined}
            />
            {loaded.includes(part) && (
              <WordBoxes
                words={scans.get(part) ?? []}
                ranges={matches.rangesOf(part)}
                current={matches.current?.part === part ? matches.current.index : null}
                seeking={seeking}
              />
            )}
          </div>
        ))}
        {preview.text.trim() && (
          <details className="recognised">
            <summary>Recognised text</summary>
            <p dir="auto">{preview.text}</p>
          </details>
        )}
      </div>
      <MatchStepper matches={matches} />
    </>
  );
}

/** A picture with boxes around the words that match, or `fallback` if it cannot be drawn. */
export default function PictureView({ fallback, ...viewing }: Viewing & { fallback: ReactNode }): ReactNode {
  const [failed, setFailed] = useState<object>();
  const { value: scans } = useLoaded(viewing.preview.text, () => loadScans(viewing.preview));
  if (failed === viewing.edition) return fallback;
  if (!scans) return <div className="pages" />;
  return <Pictures viewing={viewing} scans={scans} onFailure={() => setFailed(viewing.edition)} />;
}
