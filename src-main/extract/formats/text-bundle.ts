import type { Item, Opened } from '../containers/part.ts';
import { deviceDate } from '../device-date.ts';
import { bearInfo } from '../exports/bundle-info.ts';
import { needsPassword } from '../reasons.ts';
import * as markdown from './markdown.ts';

/** Bear closes a tag of several words with a second #. */
const SPACED_TAG = /(?<=^|\s)#([^\s#][^#\n]{0,80} [^#\n]{0,80}[^\s#])#(?=\s|$)/g;

/** The text file of a TextBundle, on disk or in an archive. */
export async function open({ content, beside }: Item): Promise<Opened> {
  const bear = await bearInfo(beside?.('info.json'));
  if (bear?.trashed) return { note: null, isLeftOut: true };
  if (bear?.encrypted) throw needsPassword();

  const bytes = await content.bytes();
  const note = await markdown.read(
    bear ? Buffer.from(bytes.toString().replace(SPACED_TAG, '#[[$1]]')) : bytes,
  );
  return { note: { ...note, ownDate: deviceDate(bear?.creationDate ?? '') } };
}
