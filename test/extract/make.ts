// Small writers of the formats that tests and the benchmark read.
import { buffer } from 'node:stream/consumers';
import { CFB } from '@e965/xlsx';
import { pack } from 'tar-stream';

type Files = Record<string, string | Uint8Array>;

export interface Mail {
  subject: string;
  body?: string;
  id?: string | null;
  headers?: string;
  attached?: Files;
}

export function message({
  subject,
  body = 'Hello.',
  id = subject,
  headers = '',
  attached = {},
}: Mail): string {
  const files = Object.entries(attached).map(
    ([name, content]) =>
      `--edge\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\n` +
      `Content-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\n')}\n`,
  );
  const head =
    `From: Ann Ash <ann@example.org>\nTo: ben@example.org\nSubject: ${subject}\n` +
    `Date: Mon, 4 Mar 2024 14:30:00 +0000\n${id === null ? '' : `Message-ID: <${id}@example.org>\n`}${headers}`;
  if (files.length === 0) return `${head}\n${body}\n`;
  return `${head}Content-Type: multipart/mixed; boundary=edge\n\n--edge\n\n${body}\n${files.join('')}--edge--\n`;
}

export function mailbox(messages: string[]): string {
  return messages.map((text) => `From ann@example.org Mon Mar  4 14:30:00 2024\n${text}\n`).join('');
}

export function evernoteNote(title: string, body: string, more = ''): string {
  return `<note><title>${title}</title><created>20240304T120000Z</created><content><![CDATA[<en-note>${body}</en-note>]]></content>${more}</note>\n`;
}

export function evernote(notes: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<en-export>\n${notes.join('')}</en-export>\n`;
}

export function tar(files: Files): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, Buffer.from(content));
  archive.finalize();
  return buffer(archive);
}

export function joplinItem(title: string, body: string, fields: Record<string, string | number>): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}`);
  return [title, body, lines.join('\n')].filter(Boolean).join('\n\n');
}

export function compoundFile(streams: Files): Buffer {
  const container: unknown = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) {
    CFB.utils.cfb_add(container, `/${name}`, Buffer.from(content), { unsafe: true });
  }
  CFB.utils.cfb_gc(container);
  return CFB.write(container, { type: 'buffer' }) as Buffer;
}

export const wide = (text: string): Buffer => Buffer.from(text, 'utf16le');
export const numbers = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

/** Each field goes by its tag: `0037001F` is the subject in Unicode. */
export function outlookMessage(fields: Files, attached: Files = {}, more: Files = {}): Buffer {
  const streams: Files = { '__substg1.0_001A001F': wide('IPM.Note'), ...more };
  for (const [tag, value] of Object.entries(fields)) {
    streams[`__substg1.0_${tag}`] = typeof value === 'string' ? wide(value) : value;
  }
  Object.entries(attached).forEach(([name, content], index) => {
    const folder = `__attach_version1.0_#${index.toString(16).padStart(8, '0').toUpperCase()}`;
    streams[`${folder}/__substg1.0_3707001F`] = wide(name);
    streams[`${folder}/__substg1.0_37010102`] = content;
  });
  return compoundFile(streams);
}

/** A Word 97 file whose text is one piece. */
export function wordFile(text: string, flags = 0): Buffer {
  const header = Buffer.alloc(1024);
  header.writeUInt16LE(0xa5ec, 0);
  header.writeUInt16LE(flags, 0x0a);
  header.writeUInt32LE(header.length, 0x18);
  header.writeUInt32LE(text.length, 0x4c);
  const piece = Buffer.concat([
    numbers(0, text.length),
    Buffer.alloc(2),
    numbers(header.length),
    Buffer.alloc(2),
  ]);
  const table = Buffer.concat([Buffer.from([2]), numbers(piece.length), piece]);
  return compoundFile({ WordDocument: Buffer.concat([header, wide(text)]), '0Table': table });
}

export interface Slide {
  title: string;
  text: string;
  notes?: string;
}

function record(type: number, options: number, ...data: Buffer[]): Buffer {
  const content = Buffer.concat(data);
  return Buffer.concat([numbers(options + type * 0x10000, content.length), content]);
}

/** A PowerPoint 97 file with one quick save for each list of slides. */
export function powerPointFile(...saves: Slide[][]): Buffer {
  const records: Buffer[] = [];
  let length = 0;
  let lastSave = 0;
  const append = (bytes: Buffer): number => (records.push(bytes), (length += bytes.length) - bytes.length);
  const text = (kind: number, words: string): Buffer[] => [
    record(0xf9f, 0, numbers(kind)),
    record(0xfa0, 0, wide(words)),
  ];
  const reference = (id: number): Buffer => record(0x3f3, 0, numbers(id, 0, 0, id, 0));

  for (const slides of saves) {
    const outline = slides.flatMap(({ title }, index) => [reference(2 + index * 2), ...text(0, title)]);
    const notesList = slides.map((_, index) => reference(3 + index * 2));
    const objects = [
      record(
        0x3e8,
        0xf,
        record(0xff0, 0xf, Buffer.concat(outline)),
        record(0xff0, 0x2f, Buffer.concat(notesList)),
      ),
      ...slides.flatMap((slide, index) => [
        record(
          0x3ee,
          0xf,
          record(0x3ef, 0, numbers(0, 0, 0, 0, 3 + index * 2, 0)),
          record(0xf00d, 0xf, ...text(1, slide.text)),
        ),
        record(0x3f0, 0xf, record(0xf00d, 0xf, ...text(2, slide.notes ?? '*'))),
      ]),
    ];
    const entries = objects.map((object, index) => numbers(0x100000 + index + 1, append(object)));
    const directory = append(record(0x1772, 0, Buffer.concat(entries)));
    lastSave = append(record(0xff5, 0, numbers(0, 0, lastSave, directory, 1, 0, 0)));
  }
  const currentUser = record(0xff6, 0, numbers(20, 0xe391c05f, lastSave));
  return compoundFile({ 'Current User': currentUser, 'PowerPoint Document': Buffer.concat(records) });
}
