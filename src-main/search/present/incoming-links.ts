import type { IncomingLinks } from '../../contract/finding-api.ts';
import { noteById } from '../../store/note-reads.ts';
import { titleOf } from '../../store/records.ts';
import { reasonForLink } from '../filter/kinds.ts';
import type { IndexView } from '../view.ts';
import { NOTHING_TO_SHOW } from './hydrate.ts';
import { nothingSought, showReasons } from './reasons.ts';

export function incomingLinks(
  view: IndexView,
  id: number,
  { limit, offset }: { limit: number; offset: number },
): IncomingLinks {
  const { db, catalog } = view;
  const { dates } = catalog.facts;
  const byNote = [...Map.groupBy(view.links.incoming(id), ({ document }) => document)];
  byNote.sort(([a], [b]) => dates[b] - dates[a] || (catalog.isBefore(a, b) ? -1 : 1));
  const sought = nothingSought();
  const links = byNote.slice(offset, offset + limit).map(([from, links]) => {
    const note = noteById(db, from)!;
    const { path, part, trail, type, nameOnly } = note;
    const [shown] = showReasons(
      db,
      note,
      links.map((link) => reasonForLink(note, link)),
      sought,
    );
    const match = shown?.match ?? { ...NOTHING_TO_SHOW, line: Math.max(1, links[0].line) };
    return { path, part, trail, type, nameOnly, title: titleOf(note), ...match };
  });
  return { total: byNote.length, links };
}
