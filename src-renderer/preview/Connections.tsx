import './connections.css';
import { memo, type ReactNode, useState } from 'react';
import { LIMITS } from '../../src-main/contract/limits.ts';
import type { Preview } from '../../src-main/contract/reading.ts';
import { useLibrary } from '../library/store.ts';
import { followLink } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import { formatNumber } from '../shared/format.ts';
import { noteKey } from '../shared/notes.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { Highlighted } from '../ui/Highlighted.tsx';
import { follow } from './history.ts';
import type { OutlineEntry } from './layout/sections.ts';

/** Finding links and related notes is a search of its own, so it waits until the user has stayed on a note. */
const PAUSE_MS = 250;
const FIRST_LINKS = 8;
const MOST_HEADINGS = 300;

interface Props {
  preview: Preview;
}

/** Of a long outline, the deepest levels give way first. */
function shortened(outline: OutlineEntry[]): OutlineEntry[] {
  const levels = new Set(outline.map(({ level }) => level));
  if (outline.length <= MOST_HEADINGS || levels.size <= 2) return outline.slice(0, MOST_HEADINGS);
  return shortened(outline.filter(({ level }) => level < Math.max(...levels)));
}

function Outline({
  preview: { path, part, pageStarts },
  outline,
}: Props & { outline: OutlineEntry[] }): ReactNode {
  if (outline.length < 2) return null;
  const shown = shortened(outline);
  const levels = [...new Set(shown.map(({ level }) => level))].sort();
  const pageOf = (line: number) => pageStarts.findLastIndex((start) => start <= line) + 1 || null;
  return (
    <nav className="outline" aria-label="Outline">
      <h3 className="eyebrow">Outline</h3>
      <div className="entries">
        {shown.map(({ level, title, line, anchor }) => (
          <button
            key={anchor}
            type="button"
            title={title}
            style={{ paddingInlineStart: 8 + 10 * levels.indexOf(level) }}
            onClick={() => followLink({ path, part, line: line || 1, page: pageOf(line), anchor })}
          >
            <bdi className="truncate">{title}</bdi>
          </button>
        ))}
      </div>
    </nav>
  );
}

function IncomingLinks({ preview }: Props): ReactNode {
  const [limit, setLimit] = useState(FIRST_LINKS);
  const revision = useLibrary((library) => library.textRevision);
  const { value } = useLoaded(`${limit} ${revision}`, () => api.incomingLinks(preview, limit), PAUSE_MS);
  if (!value?.total) return null;
  return (
    <nav aria-label="Notes that link here">
      <h3 className="eyebrow">
        Linked from <span className="count">{formatNumber(value.total)}</span>
      </h3>
      <div className="entries">
        {value.links.map((link) => (
          <button key={noteKey(link)} type="button" title={link.title} onClick={() => follow(link)}>
            <bdi className="truncate">{link.title}</bdi>
            <span className="sentence" dir="auto">
              <Highlighted {...link.snippet} />
            </span>
          </button>
        ))}
        {value.total > limit && limit < LIMITS.hits && (
          <button type="button" className="link" onClick={() => setLimit(Math.min(limit * 5, LIMITS.hits))}>
            Show more
          </button>
        )}
      </div>
    </nav>
  );
}

function Related({ preview }: Props): ReactNode {
  const embedding = useLibrary(({ activity }) => activity.meaning !== null);
  const revision = useLibrary((library) => library.textRevision);
  const { value } = useLoaded(`${embedding} ${revision}`, () => api.related(preview), PAUSE_MS);
  if (!value) return null;
  return (
    <nav aria-label="Related notes">
      <h3 className="eyebrow">Related</h3>
      <div className="entries">
        {value.hits.length === 0 && <p className="count">{embedding ? 'None yet' : 'None found'}</p>}
        {value.hits.map((hit) => (
          <button
            key={noteKey(hit)}
            type="button"
            title={hit.title}
            onClick={() => follow({ path: hit.path, part: hit.part })}
          >
            <bdi className="truncate">{hit.title}</bdi>
          </button>
        ))}
      </div>
    </nav>
  );
}

export const Connections = memo(function Connections({
  preview,
  outline,
}: Props & { outline: OutlineEntry[] }): ReactNode {
  return (
    <div className="connections" data-name-only={preview.nameOnly || undefined} key={noteKey(preview)}>
      <Outline preview={preview} outline={outline} />
      <IncomingLinks preview={preview} />
      {!preview.nameOnly && <Related preview={preview} />}
    </div>
  );
});
