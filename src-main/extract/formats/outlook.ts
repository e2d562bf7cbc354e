import { decompressRTF } from '@kenjiuno/decompressrtf';
import library, { type FieldsData } from '@kenjiuno/msgreader';
import { decodeBuffer } from 'encoding-sniffer';
import { attachment } from '../containers/attachment.ts';
import type { Item, Opened, Part } from '../containers/part.ts';
import { asBuffer } from '../decode.ts';
import { encryptedMessage, type Message, messageNote, type Person } from '../mail/message.ts';
import { rewritten } from '../office/compound-file.ts';
import { openMessage } from './email.ts';
import * as rtf from './rtf.ts';

type Reader = InstanceType<typeof MsgReader>;
// Node gives a CommonJS module's exports as its default, where a bundler gives the module's own default.
const MsgReader = (library as { default?: typeof library }).default ?? library;

const WINDOWS_CODE_PAGE = /^(?:125\d|874|932|936|949|950)$/;
/** What a saved appointment or contact has beside its subject and body. */
const DETAILS = [
  'apptLocation',
  'companyName',
  'email1EmailAddress',
  'mobileTelephoneNumber',
  'homeTelephoneNumber',
  'businessTelephoneNumber',
  'postalAddress',
] as const;

/** A message that is not in Unicode names its code page among its fields, so it is parsed twice. */
function parse(bytes: Buffer): Reader {
  const readerFor = (ansiEncoding: string): Reader => {
    const reader = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    reader.parserConfig = { ansiEncoding };
    return reader;
  };
  const western = readerFor('cp1252');
  const { error, messageCodepage, internetCodepage } = western.getFileData();
  if (error) throw new Error(error);
  const codePage =
    [messageCodepage, internetCodepage].find((page) => WINDOWS_CODE_PAGE.test(String(page))) ?? 1252;
  return codePage === 1252 ? western : readerFor(`cp${codePage}`);
}

/** Inside Exchange an address is a directory path, which nobody would search for. */
function person(name: string | undefined, ...addresses: (string | undefined)[]): Person {
  return { name, address: addresses.find((address) => address?.includes('@')) };
}

async function bodyOf(fields: FieldsData): Promise<Pick<Message, 'html' | 'text'>> {
  const { body, bodyHtml, html, compressedRtf, internetCodepage } = fields;
  if (body?.trim() || bodyHtml) return { text: body, html: bodyHtml };
  if (html) {
    const transportLayerEncodingLabel = internetCodepage === 65001 ? 'utf-8' : `windows-${internetCodepage}`;
    return { html: decodeBuffer(asBuffer(html), { transportLayerEncodingLabel }) };
  }
  return compressedRtf ? { text: (await rtf.read(Buffer.from(decompressRTF([...compressedRtf])))).text } : {};
}

function partsOf(reader: Reader, attachments: FieldsData[]): Part[] {
  // One that has neither is a link to a file elsewhere, or an embedded object.
  return attachments
    .filter(({ dataId, innerMsgContent }) => dataId !== undefined || innerMsgContent)
    .map((fields) => {
      const { fileName, content } = reader.getAttachment(fields);
      return attachment(fileName ?? fields.fileNameShort, fields.attachMimeTag ?? '', content);
    });
}

export async function open({ content }: Item): Promise<Opened> {
  const reader = parse(rewritten(await content.bytes()));
  const fields = reader.getFileData();
  if (fields.messageClass === undefined && fields.subject === undefined) throw new Error('No message fields');
  if (fields.messageClass?.toLowerCase() === 'ipm.note.smime') throw encryptedMessage();

  // A signed message keeps its body and attachments together, as one MIME attachment.
  const attachments = fields.attachments ?? [];
  const signed = attachments.find(({ attachMimeTag }) => attachMimeTag === 'multipart/signed');
  const inner = signed && (await openMessage(reader.getAttachment(signed).content));
  const files = attachments.filter((file) => file !== signed);

  const recipients = (kind: string): Person[] =>
    (fields.recipients ?? [])
      .filter(({ recipType = 'to' }) => recipType === kind)
      .map(({ name, smtpAddress, email }) => person(name, smtpAddress, email));
  const body = await bodyOf(fields);
  const note = messageNote({
    subject: fields.subject,
    date:
      fields.apptStartWhole ?? fields.clientSubmitTime ?? fields.messageDeliveryTime ?? fields.creationTime,
    from: [person(fields.senderName, fields.senderSmtpAddress, fields.senderEmail)],
    to: recipients('to'),
    cc: recipients('cc'),
    bcc: recipients('bcc'),
    attachmentNames: files.flatMap((file) => (!file.attachmentHidden && (file.fileName ?? file.name)) || []),
    html: body.html,
    text: [...DETAILS.map((key) => fields[key]), body.text ?? inner?.note?.text].filter(Boolean).join('\n'),
  });
  return { note, parts: [...partsOf(reader, files), ...(inner?.parts ?? [])] };
}
