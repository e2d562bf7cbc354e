import { describe, expect, test } from 'vitest';
import { openPart } from '../../src-main/extract/documents.ts';
import { digestsOf, documentsAt, partsOf, propertiesOf, saved, trails } from './reading.ts';
import { day } from './support.ts';

const component = (name, ...lines) => [`BEGIN:${name}`, ...lines, `END:${name}`].join('\r\n');

describe('contacts', () => {
  const ann = component(
    'VCARD',
    'VERSION:3.0',
    'FN:Ann Müller',
    'NICKNAME:Annie',
    'item1.EMAIL;type=INTERNET:ann@example.org',
    'ADR;TYPE=home:;;1 High St;Leeds;;LS1;',
    'PHOTO;ENCODING=b:AAAA=',
    'NOTE:Has the spare key\\, and\\na lad\r\n der',
    'CATEGORIES:Neighbours,myContacts',
  );

  test('each card is a note', async () => {
    const [{ note }, other] = await partsOf('a.vcf', `${ann}\r\n${component('VCARD', 'ORG:Hale')}`);
    expect(note).toMatchObject({
      aliases: ['Annie'],
      tags: ['Neighbours'],
      text: 'Ann Müller\n\nEmail: ann@example.org\nAddress: 1 High St, Leeds, LS1 (home)\n\nHas the spare key, and\na ladder',
    });
    expect(other.note.title).toBe('Hale');
  });

  test('as a phone writes them, in version 2.1', async () => {
    const name = 'N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BCller;J=C3=\r\n=BCrgen;;;';
    const [{ note }] = await partsOf(
      'a.vcf',
      component('VCARD', 'VERSION:2.1', name, 'TEL;CELL;PREF:+49 171'),
    );
    expect([note.title, propertiesOf(note)]).toEqual(['Jürgen Müller', { phone: '+49 171' }]);
    expect(note.text).toContain('Phone: +49 171 (mobile)');
  });

  test.each([
    ['LF', Buffer.from(ann.replaceAll('\r', ''))],
    ['Windows-1252, as Outlook saves it', Buffer.from(ann, 'latin1')],
    ['UTF-16', Buffer.from(`\ufeff${ann}`, 'utf16le')],
    [
      'a fold inside a letter',
      Buffer.from(Buffer.from(ann).toString('latin1').replace('\xc3', '\xc3\r\n '), 'latin1'),
    ],
    ['a line that is none', Buffer.from(ann.replace('FN:', 'nonsense\r\nFN:'))],
  ])('the same with %s', async (_, variant) => {
    expect((await partsOf('b.vcf', variant))[0].note).toEqual((await partsOf('a.vcf', ann))[0].note);
  });
});

describe('a calendar', () => {
  const dentist = component(
    'VEVENT',
    'UID:1',
    'DTSTAMP:20240101T000000Z',
    'DTSTART;TZID="W. Europe Standard Time":20240304T143000',
    'SUMMARY:Dentist',
    'ATTENDEE;CN="Ash, Ben":mailto:ben@example.org',
    'DESCRIPTION:Bring the <b>card</b>',
    component('VALARM', 'DESCRIPTION:Reminder'),
  );
  const moved = component('VEVENT', 'UID:1', 'RECURRENCE-ID:20240311', 'DTSTART:20240312', 'SUMMARY:Moved');
  const task = component('VTODO', 'SUMMARY:Pay', 'DUE;VALUE=DATE:20240305', 'STATUS:COMPLETED');
  const file = component('VCALENDAR', dentist, moved, task);

  test('each event and task is a note of its day', async () => {
    const parts = await partsOf('a.ics', file);
    expect(parts.map(({ note }) => [note.title, note.ownDate, note.tasks])).toEqual([
      ['Dentist', day(2024, 3, 4, 14, 30), []],
      ['Moved', day(2024, 3, 12), []],
      ['Pay', day(2024, 3, 5), [{ line: 1, done: true }]],
    ]);
    expect(parts[0].note.text).toBe(
      'Dentist\n\nStart: 2024-03-04T14:30\nAttendees: Ash, Ben, ben@example.org\n\nBring the card',
    );
  });

  const eventWith = async (line: string) =>
    (await partsOf('a.ics', component('VCALENDAR', component('VEVENT', 'SUMMARY:Choir', line))))[0].note;

  test('a cancelled event says so', async () => {
    const note = await eventWith('STATUS:CANCELLED');
    expect([note.title, propertiesOf(note)]).toEqual(['Choir (cancelled)', { status: 'cancelled' }]);
  });

  test.each([
    ['FREQ=WEEKLY;BYDAY=TU;UNTIL=20240625T170000Z', 'weekly on Tuesday until 2024-06-25'],
    ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH;COUNT=10', 'every 2 weeks on Monday and Thursday (10 times)'],
    ['FREQ=DAILY;INTERVAL=3', 'every 3 days'],
    ['FREQ=MONTHLY;BYDAY=-1FR', 'monthly on the last Friday'],
    ['FREQ=MONTHLY;BYDAY=SA,SU;BYSETPOS=1', 'monthly on the first of Saturday and Sunday'],
    ['FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=4', 'yearly on day 4 in March'],
  ])('%s is put in words', async (rule, words) => {
    expect((await eventWith(`RRULE:${rule}`)).text).toBe(`Choir\n\nRepeats: ${words}`);
  });

  test('a new export of the same events changes nothing', async () => {
    const known = digestsOf(await partsOf('a.ics', file));
    const again = component('VCALENDAR', moved, dentist.replace('20240101', '20250101'));
    expect((await partsOf('a.ics', again, { known })).map((found) => 'kept' in found)).toEqual([true, true]);
  });

  test('an event opens as a calendar of its own', async () => {
    const path = saved('a.ics', file);
    const { name, bytes } = await openPart(path, (await documentsAt(path))[1].part);
    expect([name, trails(await partsOf(name, bytes))]).toEqual(['Moved.ics', ['Moved']]);
  });
});
