import { basename } from 'node:path';
import { headOf } from '../containers/content.ts';
import type { Item, Opened } from '../containers/part.ts';
import { isKeepNote } from '../exports/keep.ts';
import * as html from './html.ts';

/** Notion's list of all the pages of an export, which would match a search for any of them. */
const NOTION_INDEX = /<ul id="id::[\da-f-]{36}"><li><h3>/;

/** An HTML file, unless an export wrote it only to repeat what lies beside it. */
export async function open({ path, content, beside }: Item): Promise<Opened> {
  const name = basename(path);
  const twin = beside?.(name.replace(/\.\w+$/, '.json'));
  if (twin && isKeepNote((await headOf(twin, 64 * 1024)).toString())) return { note: null, isLeftOut: true };
  const bytes = await content.bytes();
  if (name === 'index.html' && NOTION_INDEX.test(bytes.toString('utf8', 0, 1024)))
    return { note: null, isLeftOut: true };
  return { note: await html.read(bytes) };
}
