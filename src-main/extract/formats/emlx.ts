import type { Item, Opened } from '../containers/part.ts';
import { openMessage } from './email.ts';

/** Apple Mail puts the message's length on a line before it, and its own flags after it. */
export async function open({ content }: Item): Promise<Opened> {
  const bytes = await content.bytes();
  const firstLine = /^(\d+) *\r?\n/.exec(bytes.toString('latin1', 0, 32));
  if (!firstLine) throw new Error('No length line');
  const start = firstLine[0].length;
  const message = bytes.subarray(start, start + Number(firstLine[1]));
  const opened = await openMessage(message);
  return {
    ...opened,
    type: 'emlx',
    isNameless: true,
    asFile: () => ({ name: `${opened.note?.title ?? 'Untitled'}.eml`, bytes: message }),
  };
}
