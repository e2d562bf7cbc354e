import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { extract } from 'tar-stream';
import { LIMITS } from '../../contract/limits.ts';
import { type Content, inMemory } from '../containers/content.ts';
import type { Item, Opened, Part } from '../containers/part.ts';
import { entryPath } from '../conventions.ts';
import { withUnixLineEnds } from '../decode.ts';
import { markdownPart } from '../exports/markdown-part.ts';
import { extensionOf } from '../formats.ts';
import { UnreadableFile } from '../note.ts';
import { tooLarge } from '../reasons.ts';

const TYPE = { note: '1', tagging: '6' };
const ITEM_FILE = /^\w+\.md$/;

/** A note, notebook, tag or resource: a title, a body, and `key: value` lines, with blank lines between. */
interface JoplinItem {
  title: string;
  body: string;
  fields: Record<string, string | undefined>;
}

interface TarFile {
  path: string;
  size: number;
  bytes(): Promise<Buffer>;
}

async function* filesOf(content: Content): AsyncGenerator<TarFile> {
  const tar = extract();
  // A failure reaches the loop below, through the stream that it ends.
  pipeline(Readable.from(content.chunks()), tar, () => {});
  for await (const entry of tar) {
    const { name, size = 0, type } = entry.header;
    if (type === 'file') yield { path: entryPath(name), size, bytes: () => buffer(entry) };
    entry.resume();
  }
}

function parseItem(file: Buffer): JoplinItem {
  const text = withUnixLineEnds(file.toString()).trimEnd();
  const end = text.lastIndexOf('\n\n');
  const lines = text.slice(end + 1).matchAll(/^(\w+): ?(.*)$/gm);
  const [, title = '', body = ''] = /^(.*)\n{0,2}([^]*)/.exec(text.slice(0, Math.max(0, end))) ?? [];
  return { title, body, fields: Object.fromEntries(lines.map(([, key, value]) => [key, value])) };
}

function* notesOf(items: Map<string, JoplinItem>, resourcePaths: Map<string, string>): Generator<Part> {
  const taggings = Map.groupBy(
    items.values().filter(({ fields }) => fields.type_ === TYPE.tagging),
    ({ fields }) => fields.note_id,
  );
  const titleOf = (id = ''): string | undefined => items.get(id)?.title;
  for (const [id, { title, body, fields }] of items) {
    if (fields.type_ !== TYPE.note || Number(fields.deleted_time) > 0) continue;
    const linked = body.replace(
      /(?<=[("']):\/([\da-f]{32})/g,
      (_, target: string) => resourcePaths.get(target) ?? `${target}.md`,
    );
    const task =
      fields.is_todo === '1' ? `- [${Number(fields.todo_completed) > 0 ? 'x' : ' '}] ${title}\n\n` : '';
    const part = markdownPart(`${id}.md`, {
      fields: {
        title,
        created: fields.user_created_time || fields.created_time,
        tags: taggings.get(id)?.flatMap((tagging) => titleOf(tagging.fields.tag_id) ?? []),
        notebook: titleOf(fields.parent_id),
        author: fields.author,
        source: fields.source_url,
      },
      body: task + linked,
    });
    yield fields.encryption_applied === '1'
      ? { ...part, refusal: new UnreadableFile('The note is encrypted.') }
      : part;
  }
}

async function resourcePart({ path, size, bytes }: TarFile, item: JoplinItem | undefined): Promise<Part> {
  const extension = extensionOf(path);
  const title = item?.title.replace(/[\\/]/g, '_');
  const name = !title
    ? null
    : extensionOf(title) === extension || !extension
      ? title
      : `${title}.${extension}`;
  const refusal = size > LIMITS.partBytes ? tooLarge('The file', LIMITS.partBytes) : undefined;
  const modified = Date.parse(item?.fields.created_time ?? '') || undefined;
  return { key: path, name, path, content: inMemory(refusal ? '' : await bytes()), modified, refusal };
}

/** A note's tags may lie anywhere in the archive, so one pass gathers the text, and a second the attached files. */
async function* partsOf(content: Content): AsyncGenerator<Part> {
  const items = new Map<string, JoplinItem>();
  const resourcePaths = new Map<string, string>();
  const resourceId = (path: string): string | undefined => /^resources\/(\w+)/.exec(path)?.[1];
  let textBytes = 0;
  let damage: unknown;
  try {
    for await (const { path, size, bytes } of filesOf(content)) {
      resourcePaths.set(resourceId(path) ?? '', path);
      if (!ITEM_FILE.test(path)) continue;
      if ((textBytes += size) > LIMITS.textBytes) throw tooLarge('Its text', LIMITS.textBytes);
      items.set(path.slice(0, -'.md'.length), parseItem(await bytes()));
    }
  } catch (error) {
    damage = error;
  }
  yield* notesOf(items, resourcePaths);
  if (damage) throw damage;

  for await (const file of filesOf(content)) {
    const id = resourceId(file.path);
    if (id) yield await resourcePart(file, items.get(id));
  }
}

export async function open({ content }: Item): Promise<Opened> {
  return { note: null, parts: partsOf(content) };
}
