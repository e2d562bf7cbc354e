import { checkedText, withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { emptyNote, type ExtractedNote, UnreadableFile } from '../note.ts';
import { asTitle } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';

export interface Person {
  name?: string;
  address?: string;
}

/** A message, whichever program saved it. */
export interface Message {
  subject?: string;
  date?: string;
  from: Person[];
  to: Person[];
  cc: Person[];
  bcc: Person[];
  attachmentNames: string[];
  html?: string;
  text?: string;
}

const PEOPLE = { from: 'From', to: 'To', cc: 'Cc', bcc: 'Bcc' } as const;
const QUOTE_EDGE = /<(\/?)blockquote\b[^<>]*>/gi;

function namesOf({ name, address }: Person): string[] {
  return [...new Set([name, address])].flatMap((value) => value || []);
}

/** Marks what is quoted as plain-text mail does, with ">" before each line. */
function writeQuotingHtml(html: string, writer: FlowWriter): void {
  let depth = 0;
  html.split(QUOTE_EDGE).forEach((piece, index) => {
    if (index % 2 === 1) depth = Math.max(0, depth + (piece === '/' ? -1 : 1));
    else if (depth === 0) writeHtml(piece, writer);
    else {
      const quote = new FlowWriter();
      writeHtml(piece, quote);
      writer.writeParagraph(quote.finish().text.replace(/^(?=.)/gm, '> '));
    }
  });
}

export function sentDate(header: string | undefined): number | null {
  return Date.parse(header ?? '') || null;
}

export function encryptedMessage(): UnreadableFile {
  return new UnreadableFile('The message is encrypted.');
}

export function messageNote(message: Message): ExtractedNote {
  const writer = new FlowWriter();
  const writeField = (label: string, values: string[]): void => {
    if (values.length > 0) writer.write(`${label}: ${values.join(', ')}`);
    writer.endLine();
  };
  const title = asTitle(message.subject);
  writer.writeParagraph(title ?? '', 1);

  const fields: Record<string, string[]> = {};
  for (const key of ['from', 'to', 'cc', 'bcc'] as const) {
    const people = message[key].map(namesOf).filter((names) => names.length > 0);
    writeField(
      PEOPLE[key],
      people.map((names) => names.join(' ')),
    );
    fields[key] = people.flat();
  }
  writeField('Attachments', message.attachmentNames);
  writer.endParagraph();

  // The plain alternative is often a stub, or strewn with link targets.
  const lengthBefore = writer.finish().text.length;
  writeQuotingHtml(withUnixLineEnds(message.html ?? ''), writer);
  if (writer.finish().text.length === lengthBefore) writer.writeParagraph(checkedText(message.text ?? ''));

  const properties = fieldProperties(fields);
  return { ...emptyNote(), ...writer.finish(), title, properties, ownDate: sentDate(message.date) };
}
