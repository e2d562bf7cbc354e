import PostalMime from 'postal-mime';
import { withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { sentDate } from '../mail/message.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { documentTitle } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';

/** A saved page has the form of a message. Its attachments are the site's styles and icons, and are left out. */
export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { html, subject, date, headers } = await PostalMime.parse(bytes);
  if (html === undefined) throw new Error('No HTML part');
  const writer = new FlowWriter();
  const head = writeHtml(withUnixLineEnds(html), writer);
  const body = writer.finish();
  return {
    ...emptyNote(),
    ...body,
    title: documentTitle(head.title) ?? documentTitle(subject) ?? body.title,
    ownDate: sentDate(date),
    properties: fieldProperties({
      source: headers.find(({ key }) => key === 'snapshot-content-location')?.value,
    }),
  };
}
