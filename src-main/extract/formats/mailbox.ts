import { decodeWords } from 'postal-mime';
import { inMemory } from '../containers/content.ts';
import { type Item, type Opened, type Part, shortHash } from '../containers/part.ts';
import { piecesOf } from '../containers/pieces.ts';
import { isMessageFile, startsMailbox } from '../mail/signs.ts';
import { asTitle } from '../properties.ts';

const HEADER_BYTES = 64 * 1024;
/** Thunderbird leaves a deleted message in the file, with this flag, until the folder is compacted. */
const EXPUNGED = 0x8;

/** Without the line that parts it from the one before, and without the blank lines that the next one adds. */
function messageIn(piece: Buffer, hasSeparator: boolean): Buffer {
  const start = hasSeparator ? piece.indexOf('\n', piece.indexOf('From ')) + 1 : 0;
  let end = piece.length;
  while (end > start && (piece[end - 1] === 0x0a || piece[end - 1] === 0x0d)) end--;
  const message = piece.subarray(start, end);
  if (!message.includes('>From ')) return message;
  return Buffer.from(message.toString('latin1').replace(/^>(>*From )/gm, '$1'), 'latin1');
}

function headersOf(message: Buffer): string {
  const head = message.subarray(0, HEADER_BYTES);
  const ends = [head.indexOf('\n\n'), head.indexOf('\n\r\n')].filter((end) => end >= 0);
  return head.toString('latin1', 0, Math.min(head.length, ...ends));
}

async function* messagesOf({ content }: Item): AsyncGenerator<Part> {
  let startsWithJunk = false;
  for await (const { bytes, refusal } of piecesOf(content, '\nFrom ', startsMailbox)) {
    const start = bytes.toString('utf8', 0, 4096).trimStart();
    const hasSeparator = start.startsWith('From ');
    // Only the first piece can lack one. A mailbox whose start was cut off still has its other messages.
    if (!hasSeparator && !isMessageFile(start)) {
      startsWithJunk = start !== '';
      continue;
    }
    const message = messageIn(bytes, hasSeparator);
    const headers = headersOf(message);
    if (parseInt(/^x-mozilla-status: *(\w+)/im.exec(headers)?.[1] ?? '0', 16) & EXPUNGED) continue;
    const id = /^message-id:\s*(<[^>]+>)/im.exec(headers)?.[1];
    yield {
      key: shortHash(id ?? message),
      name: null,
      path: 'message.eml',
      content: inMemory(message),
      refusal,
      label: () => asTitle(decodeWords(/^subject:(.*(?:\r?\n[ \t].*)*)/im.exec(headers)?.[1] ?? '')),
    };
  }
  if (startsWithJunk) throw new Error('No "From " line at the start');
}

export async function open(item: Item): Promise<Opened> {
  return { note: null, type: 'mbox', parts: messagesOf(item) };
}
