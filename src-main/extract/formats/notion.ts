import type { Item, Opened } from '../containers/part.ts';
import { readDate } from '../dates.ts';
import { decodeText } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { extensionOf } from '../formats.ts';
import { writeHtml } from '../html-text.ts';
import { Properties } from '../properties.ts';
import * as html from './html.ts';
import * as markdown from './markdown.ts';

type Field = [key: string, value: string];

const TAG_KEY = /^(?:tags?|labels?|multi-select)$/i;
/** Best first. A database's columns have whatever names its owner gave them. */
const DATE_KEYS = [
  /^date$/i,
  /^created(?: time| at| on)?$/i,
  /^(?!.*(?:edit|updated|modified|due|deadline))/i,
];

/** A row of a database has its columns as `Key: value` lines, straight after the title. */
function fieldsOfMarkdown(source: string): Field[] {
  const lines = /^# .*\n\n((?:.+\n?)+)/.exec(source.slice(0, 20_000))?.[1].trimEnd().split('\n') ?? [];
  const fields = lines.flatMap((line): Field[] => {
    const found = /^(?![-*>#!]|\d+\. )([^:[\]]{1,60}): (.+)$/.exec(line);
    return found ? [[found[1], found[2]]] : [];
  });
  return fields.length === lines.length ? fields : [];
}

function textOf(fragment: string): string {
  const writer = new FlowWriter();
  writeHtml(fragment, writer);
  return writer.finish().text;
}

/** Notion puts nothing between the values of a list, so they would read as one word. */
function withPartedValues(source: string): string {
  return source.replaceAll('</span><span class="selected-value', '</span>, <span class="selected-value');
}

function fieldsOfHtml(source: string): Field[] {
  const start = source.indexOf('<table class="properties"');
  const table = start < 0 ? '' : source.slice(start, source.indexOf('</table>', start));
  return table.split('</tr>').flatMap((row): Field[] => {
    const [key, value] = row.split('</th>').map(textOf);
    return key && value ? [[key, value.replace(/^@/, '')]] : [];
  });
}

function dateOf(fields: Field[]): number | null {
  const dated = fields.filter(([, value]) => /\d{4}/.test(value) && !/^\d+$/.test(value));
  const dates = DATE_KEYS.flatMap((name) => dated.filter(([key]) => name.test(key))).map(([, value]) =>
    readDate(value),
  );
  return dates.find((date) => typeof date === 'number') ?? null;
}

/** A page of a Notion export, in Markdown or in HTML. */
export async function open({ path, content }: Item): Promise<Opened> {
  const isHtml = extensionOf(path) === 'html';
  const bytes = await content.bytes();
  const source = withPartedValues(decodeText(bytes));
  const note = await (isHtml ? html.read(Buffer.from(source)) : markdown.read(bytes));
  const fields = isHtml ? fieldsOfHtml(source) : fieldsOfMarkdown(source);

  const columns = new Properties();
  for (const tag of note.tags) columns.addTag(tag);
  for (const [key, value] of fields) {
    if (TAG_KEY.test(key)) columns.set('tags', value.split(','));
    else columns.add(key, value, { inText: true });
  }
  return {
    note: {
      ...columns.describe(note),
      aliases: note.aliases,
      importance: note.importance,
      ownDate: dateOf(fields),
    },
  };
}
