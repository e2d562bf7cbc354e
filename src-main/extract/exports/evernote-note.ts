import { hash } from 'node:crypto';
import { attachment } from '../containers/attachment.ts';
import type { Opened } from '../containers/part.ts';
import { readDate } from '../dates.ts';
import { withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { asTitle, Properties } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';
import { walkXml } from '../xml.ts';

/** The text of an element's descendants, by their names. */
type Fields = Record<string, string | undefined>;

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

interface Resource {
  name: string | undefined;
  mediaType: string;
  bytes: Buffer;
}

interface Parsed {
  note: Fields;
  tags: string[];
  tasks: Fields[];
  resources: Resource[];
}

function parse(xml: string): Parsed {
  const found: Parsed = { note: {}, tags: [], tasks: [], resources: [] };
  let fields = found.note;
  let value = '';
  walkXml(xml, {
    skip: new Set(['alternate-data', 'recognition', 'application-data', 'reminder']),
    open(name) {
      if (name === 'task' || name === 'resource') fields = {};
      value = '';
    },
    text(text) {
      value += text;
    },
    close(name) {
      if (name === 'tag') found.tags.push(value);
      else if (name === 'task') found.tasks.push(fields);
      else if (name === 'resource') {
        found.resources.push({
          name: fields['file-name'],
          mediaType: fields.mime ?? '',
          bytes: Buffer.from(fields.data ?? '', 'base64'),
        });
      } else fields[name] ??= value;
      if (name === 'task' || name === 'resource') fields = found.note;
    },
  });
  return found;
}

/** Evernote's own elements as plain HTML. */
function htmlOf(note: Fields, tasks: Fields[]): string {
  const box = (isDone: boolean): string => `<input type="checkbox" disabled${isDone ? ' checked' : ''}>`;
  const body = (note.content ?? '')
    .replace(/<\?xml[^<>]*>|<!DOCTYPE[^<>]*>/g, '')
    .replace(/<en-todo\b[^<>]*>/g, (tag) => box(/checked=["']true/.test(tag)));
  const taskLines = tasks.map(
    ({ title = '', taskStatus }) => `<div>${box(taskStatus === 'completed')}${escaped(title)}</div>`,
  );
  return `<h1>${escaped(note.title ?? '')}</h1>${body}<p></p>${taskLines.join('')}`;
}

/** A note names each of its pictures by the MD5 of its bytes. */
function withPictures(html: string, resources: Resource[]): string {
  const pictures = resources.filter(({ mediaType }) => /^image\/[\w+.-]+$/.test(mediaType));
  const unshown = new Map(pictures.map((picture) => [hash('md5', picture.bytes), picture]));
  return html.replace(/<en-media\b[^<>]*>/g, (tag) => {
    const digest = /\bhash=["'](\w+)/.exec(tag)?.[1].toLowerCase() ?? '';
    const picture = unshown.get(digest);
    // Once each, so that the page is never much larger than the note.
    unshown.delete(digest);
    return picture ? `<img src="data:${picture.mediaType};base64,${picture.bytes.toString('base64')}">` : tag;
  });
}

/** Takes one `note` element of an export. */
export function openEvernoteNote(xml: string): Opened {
  const { note, tags, tasks, resources } = parse(withUnixLineEnds(xml));
  const parts = resources.map(({ name, mediaType, bytes }) => attachment(name, mediaType, bytes));
  const title = asTitle(note.title);
  const html = htmlOf(note, tasks);
  const writer = new FlowWriter();
  writeHtml(html, writer);
  for (const { name } of parts) writer.writeParagraph(name ?? '');

  const described = new Properties();
  for (const tag of tags) described.addTag(tag);
  const properties = fieldProperties({ author: note.author, source: note['source-url'] });
  const date = readDate(note.created ?? note.updated ?? '');
  // A clipped page must not call its site, nor run its scripts, when it is opened from disk.
  const head = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;
  return {
    note: {
      ...described.describe(writer.finish()),
      title,
      properties,
      ownDate: typeof date === 'number' ? date : null,
    },
    parts,
    asFile: () => ({
      name: `${title ?? 'Note'}.html`,
      bytes: Buffer.from(head + withPictures(html, resources)),
    }),
  };
}
