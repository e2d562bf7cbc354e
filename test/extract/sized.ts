// A file of each format that holds a given number of messages, notes, rows or paragraphs.
import { utils, write } from '@e965/xlsx';
import { zipSync } from 'fflate';
import {
  evernote,
  evernoteNote,
  joplinItem,
  mailbox,
  message,
  outlookMessage,
  powerPointFile,
  tar,
  wordFile,
} from './make.ts';

export interface Sized {
  name: string;
  unit: string;
  /** How many an ordinary file has. */
  usual: number;
  make(count: number): string | Uint8Array | Promise<Uint8Array>;
}

const CREATED = '2024-03-04T12:00:00Z';
const each = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const sentence = (index: number): string =>
  `The roofer came on day ${index}, and found ${(index * 7919) % 1000} loose slates above the kitchen.`;
const prose = (index: number): string => each(8, (line) => sentence(index * 8 + line)).join(' ');
const hexId = (index: number): string => index.toString(16).padStart(32, '0');
const attached = (count: number): Record<string, string> =>
  Object.fromEntries(each(count, (index) => [`${index}.txt`, prose(index).repeat(50)]));
const zipped = (files: [string, string][]): Uint8Array =>
  zipSync(Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(text)])), { level: 1 });
const entries = (count: number, name: string, lines: (index: number) => string): string =>
  each(count, (index) => `BEGIN:${name}\nUID:${index}\n${lines(index)}\nEND:${name}\n`).join('');

export const SIZED: Sized[] = [
  { name: 'a.doc', unit: 'paragraphs', usual: 200, make: (count) => wordFile(each(count, prose).join('\r')) },
  {
    name: 'a.xls',
    unit: 'rows',
    usual: 2000,
    make(count) {
      const rows = each(count, (index) => [`Item ${index}`, index, index / 8, sentence(index)]);
      return write(utils.book_new(utils.aoa_to_sheet(rows), 'Costs'), {
        type: 'buffer',
        bookType: 'biff8',
      }) as Buffer;
    },
  },
  {
    name: 'a.ppt',
    unit: 'slides',
    usual: 50,
    make: (count) =>
      powerPointFile(
        each(count, (index) => ({ title: `Slide ${index}`, text: prose(index), notes: sentence(index) })),
      ),
  },
  {
    name: 'a.mhtml',
    unit: 'paragraphs',
    usual: 200,
    make: (count) =>
      `Content-Type: text/html\n\n${each(count, (index) => `<p>${prose(index)}</p>\n`).join('')}`,
  },
  {
    name: 'a.eml',
    unit: 'attachments',
    usual: 10,
    make: (count) => message({ subject: 'Roof', attached: attached(count) }),
  },
  {
    name: 'a.emlx',
    unit: 'attachments',
    usual: 10,
    make(count) {
      const text = message({ subject: 'Roof', attached: attached(count) });
      return `${text.length}\n${text}<plist/>`;
    },
  },
  {
    name: 'a.msg',
    unit: 'attachments',
    usual: 10,
    make: (count) => outlookMessage({ '0037001F': 'Roof' }, attached(count)),
  },
  {
    name: 'a.mbox',
    unit: 'messages',
    usual: 1000,
    make: (count) =>
      mailbox(each(count, (index) => message({ subject: `Roof${index}`, body: prose(index) }))),
  },
  {
    name: 'maildir.zip',
    unit: 'messages',
    usual: 500,
    make: (count) =>
      zipped(
        each(count, (index) => [`cur/${index}.host:2,S`, message({ subject: 'Roof', body: prose(index) })]),
      ),
  },
  {
    name: 'a.vcf',
    unit: 'contacts',
    usual: 500,
    make: (count) =>
      entries(
        count,
        'VCARD',
        (index) => `FN:Roofer ${index}\nTEL;TYPE=cell:0113 ${index}\nNOTE:${sentence(index)}`,
      ),
  },
  {
    name: 'a.ics',
    unit: 'events',
    usual: 1000,
    make: (count) =>
      `BEGIN:VCALENDAR\n${entries(count, 'VEVENT', (index) => `DTSTART:20240304T120000Z\nSUMMARY:Visit ${index}\nDESCRIPTION:${sentence(index)}`)}END:VCALENDAR\n`,
  },
  {
    name: 'a.enex',
    unit: 'notes',
    usual: 500,
    make: (count) =>
      evernote(each(count, (index) => evernoteNote(`Roof ${index}`, `<div>${prose(index)}</div>`))),
  },
  {
    name: 'notion.zip',
    unit: 'pages',
    usual: 500,
    make: (count) =>
      zipSync({
        'Part-1.zip': zipped(
          each(count, (index) => [`Roof ${hexId(index)}.md`, `# Roof\n\nTags: home\n\n${prose(index)}`]),
        ),
      }),
  },
  {
    name: 'a.bear2bk',
    unit: 'notes',
    usual: 500,
    make: (count) =>
      zipped(
        each(count, (index): [string, string][] => [
          [`${index}.textbundle/text.md`, prose(index)],
          [
            `${index}.textbundle/info.json`,
            JSON.stringify({ 'net.shinyfrog.bear': { creationDate: CREATED } }),
          ],
        ]).flat(),
      ),
  },
  {
    name: 'a.jex',
    unit: 'notes',
    usual: 500,
    make: (count) =>
      tar(
        Object.fromEntries(
          each(count, (index) => [
            `${hexId(index)}.md`,
            joplinItem('Roof', prose(index), { created_time: CREATED, type_: 1 }),
          ]),
        ),
      ),
  },
  {
    name: 'keep.zip',
    unit: 'notes',
    usual: 500,
    make: (count) =>
      zipped(
        each(count, (index) => [
          `Keep/${index}.json`,
          JSON.stringify({ isTrashed: false, isPinned: false, textContent: prose(index) }),
        ]),
      ),
  },
  {
    name: 'roam.json',
    unit: 'pages',
    usual: 500,
    make: (count) =>
      JSON.stringify(
        each(count, (index) => ({
          title: `Roof ${index}`,
          'edit-time': 1,
          children: each(8, (line) => ({ string: sentence(index + line) })),
        })),
      ),
  },
  {
    name: 'dayone.json',
    unit: 'entries',
    usual: 500,
    make: (count) =>
      JSON.stringify({
        entries: each(count, (index) => ({ uuid: hexId(index), creationDate: CREATED, text: prose(index) })),
      }),
  },
];
