import PostalMime, { type Address, decodeWords, type Email } from 'postal-mime';
import { attachment } from '../containers/attachment.ts';
import type { Item, Opened, Part } from '../containers/part.ts';
import { encryptedMessage, messageNote, type Person } from '../mail/message.ts';

/** Gmail's own labels, which say nothing of the subject. */
const STATE_LABEL = /^(?:inbox|sent|opened|unread|archived|important|category .*|imap_.*)$/i;
const SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;

function people(addresses: Address[] = []): Person[] {
  return addresses.flatMap((address) => address.group ?? address);
}

function header(email: Email, key: string): string {
  return email.headers.find((entry) => entry.key === key)?.value ?? '';
}

function labelsOf(email: Email): string[] {
  return decodeWords(header(email, 'x-gmail-labels'))
    .split(',')
    .map((label) => label.replaceAll('"', '').trim())
    .filter((label) => label !== '' && !STATE_LABEL.test(label));
}

export async function openMessage(bytes: Uint8Array): Promise<Opened & { parts: Part[] }> {
  const email = await PostalMime.parse(bytes);
  if (!['from', 'to', 'subject', 'date', 'content-type'].some((key) => header(email, key))) {
    throw new Error('No mail headers');
  }
  if (/multipart\/encrypted|enveloped-data/i.test(header(email, 'content-type'))) {
    throw encryptedMessage();
  }

  const attachments = email.attachments.filter(({ mimeType }) => !SIGNATURE.test(mimeType));
  const note = messageNote({
    subject: email.subject,
    date: email.date,
    from: people(email.from && [email.from]),
    to: people(email.to),
    cc: people(email.cc),
    bcc: people(email.bcc),
    attachmentNames: attachments.flatMap(({ filename, related }) => (!related && filename) || []),
    html: email.html,
    text: email.text,
  });
  const parts = attachments.map(({ filename, mimeType, content }) =>
    attachment(
      filename,
      mimeType,
      typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    ),
  );
  // Apple Mail leaves an empty part where it keeps the attachment as a file of its own.
  return {
    note: { ...note, tags: labelsOf(email) },
    type: 'eml',
    parts: parts.filter(({ content }) => content.size > 0),
  };
}

export async function open({ content }: Item): Promise<Opened> {
  return openMessage(await content.bytes());
}
