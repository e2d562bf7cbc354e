import PostalMime, { type Address } from 'postal-mime';
import { checkedText, withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { emptyNote, type ExtractedNote, UnreadableFile } from '../note.ts';
import { asTitle } from '../properties.ts';

function people(addresses: Address[] = []): string {
  return addresses
    .map(({ name, address, group }) => [name, address ?? people(group)].filter(Boolean).join(' '))
    .join(', ');
}

function htmlText(html: string): ReturnType<FlowWriter['finish']> {
  const writer = new FlowWriter();
  writeHtml(withUnixLineEnds(html), writer);
  return writer.finish();
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const email = await PostalMime.parse(bytes);
  const header = (key: string): string => email.headers.find((entry) => entry.key === key)?.value ?? '';
  if (!['from', 'to', 'subject', 'date', 'content-type'].some(header)) throw new Error('No mail headers');
  if (/multipart\/encrypted|enveloped-data/i.test(header('content-type'))) {
    throw new UnreadableFile('The message is encrypted.');
  }

  const writer = new FlowWriter();
  const writeField = (label: string, value: string): void => {
    if (value) writer.write(`${label}: ${value}`);
    writer.endLine();
  };
  const title = asTitle(email.subject);
  writer.writeParagraph(title ?? '', 1);
  writeField('From', people(email.from && [email.from]));
  writeField('To', people(email.to));
  writeField('Cc', people(email.cc));
  const attached = email.attachments
    .filter(({ related }) => !related)
    .flatMap(({ filename }) => filename || []);
  writeField('Attachments', attached.join(', '));

  // The plain alternative is often a stub, or strewn with link targets.
  const html = htmlText(email.html ?? '');
  if (html.text) writer.writeBody(html);
  else writer.writeParagraph(checkedText(email.text ?? ''));

  const date = Date.parse(email.date ?? '');
  return { ...emptyNote(), ...writer.finish(), title, date: Number.isNaN(date) ? null : date };
}
