import * as v from 'valibot';
import { type Opened, type Part, shortHash } from '../containers/part.ts';
import { itemsOf, List, Words } from './fields.ts';
import { firstLineOf, markdownPart } from './markdown-part.ts';

const Place = v.object({ placeName: Words, localityName: Words, country: Words });
const Entry = v.object({
  uuid: Words,
  text: Words,
  creationDate: v.string(),
  tags: List,
  photos: List,
  pdfAttachments: List,
  location: List,
});
const Moment = v.object({ identifier: v.string(), md5: v.string(), type: Words });

export function isDayOne(head: string): boolean {
  return (
    /^\s*\{/.test(head) &&
    /"entries"\s*:\s*\[/.test(head) &&
    /"creationDate"\s*:/.test(head) &&
    /"uuid"\s*:/.test(head)
  );
}

function entryPart(entry: v.InferOutput<typeof Entry>): Part {
  // The export keeps these in folders beside the journal, named by their hashes.
  const files = new Map([
    ...itemsOf(Moment, entry.photos).map(
      ({ identifier, md5, type }) => [identifier, `photos/${md5}.${type || 'jpeg'}`] as const,
    ),
    ...itemsOf(Moment, entry.pdfAttachments).map(
      ({ identifier, md5 }) => [identifier, `pdfs/${md5}.pdf`] as const,
    ),
  ]);
  const body = entry.text.replace(/dayone-moment:\/(?:\w*\/)(\w+)/g, (_, id: string) => files.get(id) ?? '');
  const fields = {
    title: firstLineOf(body),
    created: entry.creationDate,
    tags: itemsOf(v.string(), entry.tags),
    location: itemsOf(Place, [entry.location]).flatMap((place) => Object.values(place).filter(Boolean)),
  };
  return markdownPart(entry.uuid || shortHash(entry.creationDate), { fields, body });
}

export function openDayOne(json: unknown): Opened {
  const { entries } = v.parse(v.object({ entries: List }), json);
  return { note: null, parts: itemsOf(Entry, entries).values().map(entryPart) };
}
