import ICAL from 'ical.js';
import { asBuffer, decodeSource } from '../decode.ts';

/** A property as ical.js gives it. A value with several fields, such as an address, is a list. */
export type Field = [
  name: string,
  parameters: Record<string, string | string[]>,
  type: string,
  ...values: unknown[],
];

/** The file's text, with each property on one line. */
export async function unfolded(bytes: Uint8Array): Promise<string> {
  // A fold may fall between the bytes of one character. A line that ends in "=" may be a quoted-printable one.
  const joined = asBuffer(bytes)
    .toString('latin1')
    .replace(/(?<!=\r?)\r?\n[ \t]/g, '');
  const { source } = await decodeSource(Buffer.from(joined, 'latin1'));
  const pieces: string[] = [];
  let continues = false;
  for (const line of source.split('\n')) {
    const start = continues ? line : /^[ \t]/.test(line) ? line.slice(1) : `\n${line}`;
    continues = line.endsWith('=') && (continues || /^[^:]*QUOTED-PRINTABLE/i.test(line));
    pieces.push(continues ? start.slice(0, -1) : start);
  }
  return pieces.join('');
}

/** Each component of one of these names, from BEGIN to END. One that never ends runs up to the next. */
export function componentsOf(text: string, names: string): string[] {
  const starts = [...text.matchAll(new RegExp(`^BEGIN:(${names})[ \\t]*$`, 'gim'))];
  return starts.map(({ index, 1: name }, position) => {
    const rest = text.slice(index, starts[position + 1]?.index);
    const end = new RegExp(`^END:${name}`, 'im').exec(rest);
    return end ? rest.slice(0, end.index + end[0].length) : rest;
  });
}

/** Phones still write version 2.1, with parameters that have no name and text in quoted-printable. */
function modernised(line: string): string {
  const [, head, value] = /^([^:"]*):(.*)$/s.exec(line) ?? [];
  if (!head?.includes(';')) return line;
  const named = head.replace(/;(?=[^;=]+(?:;|$))/g, ';TYPE=');
  if (!/QUOTED-PRINTABLE/i.test(head)) return `${named}:${value}`;
  const decoder = new TextDecoder(/CHARSET=([\w-]+)/i.exec(head)?.[1] ?? 'utf-8');
  const bytes = Buffer.from(
    value.replace(/=([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  );
  return `${named}:${decoder.decode(bytes).replace(/\r\n?|\n/g, '\\n')}`;
}

export function textsOf([, , , ...values]: Field): string[] {
  return values
    .map((value) =>
      [value]
        .flat(2)
        .filter((item) => typeof item === 'string' && item.trim())
        .join(', ')
        .trim(),
    )
    .filter(Boolean);
}

/** The properties of one entry that are worth a search. A line that cannot be parsed costs only itself. */
export class Entry {
  readonly #fields: Map<string, Field[]>;

  constructor(component: string, kind: 'vcard3' | 'icalendar') {
    const lines = component.replace(/^BEGIN:VALARM$[^]*?(?:^END:VALARM$|(?![^]))/gim, '').split('\n');
    const fields = lines.flatMap((line): Field[] => {
      try {
        // Apple groups a value with its label, as in "item1.TEL".
        return [ICAL.parse.property(modernised(line.replace(/^[\w-]+\./, '')), ICAL.design[kind]) as Field];
      } catch {
        return [];
      }
    });
    this.#fields = Map.groupBy(fields.filter(Boolean), ([name]) => name);
  }

  fields(name: string): Field[] {
    return this.#fields.get(name) ?? [];
  }

  /** One text for each value. */
  all(name: string): string[] {
    return this.fields(name).flatMap(textsOf);
  }

  first(name: string): string | undefined {
    return this.all(name)[0];
  }
}
