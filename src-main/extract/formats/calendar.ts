import { inMemory } from '../containers/content.ts';
import { type Item, type Opened, type Part, shortHash } from '../containers/part.ts';
import { localDateValue, readDate } from '../dates.ts';
import type { ExtractedNote } from '../note.ts';
import { componentsOf, Entry, unfolded } from '../organiser/entries.ts';
import { entryNote } from '../organiser/note.ts';
import { inWords, type Recurrence } from '../organiser/recurrence.ts';

/** A time in a named zone keeps the clock that its author saw. One in UTC becomes local time. */
function timeOf(entry: Entry, name: string): number | null {
  // A day given without VALUE=DATE comes back as a time with empty fields.
  const time = readDate(entry.first(name)?.replace(/T::$/, '') ?? '');
  return typeof time === 'number' ? time : null;
}

function people(entry: Entry, name: string): string[] {
  return entry
    .fields(name)
    .flatMap(([, { cn = [] }, , address]) => [
      ...new Set([cn, String(address).replace(/^mailto:/i, '')].flat()),
    ]);
}

function eventNote(entry: Entry, isTask: boolean): ExtractedNote {
  const shown = (time: number | null): string[] => (time === null ? [] : [localDateValue(time)]);
  const [start, due] = [timeOf(entry, 'dtstart'), timeOf(entry, 'due')];
  const status = entry.first('status')?.toUpperCase();
  const isCancelled = status === 'CANCELLED';
  const summary = entry.first('summary');
  const isDone = status === 'COMPLETED' || entry.fields('completed').length > 0;
  const note = entryNote({
    title: isCancelled ? `${summary ?? 'Event'} (cancelled)` : summary,
    details: {
      Status: isCancelled ? ['cancelled'] : [],
      Start: shown(start),
      Repeats: entry.fields('rrule').flatMap(([, , , rule]) => inWords(Object(rule) as Recurrence) || []),
      Due: shown(due),
      Location: entry.all('location'),
      Organiser: people(entry, 'organizer'),
      Attendees: people(entry, 'attendee'),
      Website: entry.all('url'),
    },
    description: [...entry.all('description'), ...entry.all('comment')].join('\n\n'),
    tags: entry.all('categories'),
    isDone: isTask && !isCancelled ? isDone : undefined,
  });
  return { ...note, ownDate: start ?? due ?? timeOf(entry, 'created') };
}

function calendarOf(event: string, zones: string[]): Buffer {
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Dowser//EN',
    ...zones,
    event,
    'END:VCALENDAR',
    '',
  ];
  return Buffer.from(lines.join('\n').replaceAll('\n', '\r\n'));
}

function eventPart(event: string, zones: string[]): Part {
  // A changed occurrence of a repeating event has the id of the series.
  const identity =
    event.match(/^(?:UID|RECURRENCE-ID)[;:].*/gim) ?? event.match(/^(?:SUMMARY|DTSTART)[;:].*/gim);
  return {
    key: shortHash(identity?.toSorted().join() ?? event),
    name: null,
    path: 'event.ics',
    content: inMemory(event),
    // Each export stamps every event anew.
    fingerprint: shortHash(event.replace(/^DTSTAMP.*/im, '')),
    open() {
      const note = eventNote(new Entry(event, 'icalendar'), /^BEGIN:VTODO/i.test(event));
      return {
        note,
        asFile: () => ({ name: `${note.title ?? 'Untitled'}.ics`, bytes: calendarOf(event, zones) }),
      };
    },
  };
}

export async function open({ content }: Item): Promise<Opened> {
  const text = await unfolded(await content.bytes());
  if (!/^BEGIN:VCALENDAR/im.test(text)) throw new Error('No calendar');
  const zones = componentsOf(text, 'VTIMEZONE');
  return {
    note: null,
    parts: componentsOf(text, 'VEVENT|VTODO|VJOURNAL')
      .values()
      .map((event) => eventPart(event, zones)),
  };
}
