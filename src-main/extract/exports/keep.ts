import * as v from 'valibot';
import type { Opened } from '../containers/part.ts';
import * as markdown from '../formats/markdown.ts';
import { itemsOf, List, Switch, Time, Words } from './fields.ts';
import { asMarkdown, escapeMarkdown, firstLineOf } from './markdown-part.ts';

const Note = v.object({
  title: Words,
  textContent: Words,
  isTrashed: Switch,
  createdTimestampUsec: Time,
  userEditedTimestampUsec: Time,
  listContent: List,
  labels: List,
  annotations: List,
  attachments: List,
});
const ListItem = v.object({ text: Words, isChecked: Switch });
const Label = v.object({ name: Words });
const WebLink = v.object({ title: Words, description: Words, url: Words });
const Attachment = v.object({ filePath: Words });

export function isKeepNote(head: string): boolean {
  return (
    /^\s*\{/.test(head) &&
    /"isTrashed"\s*:/.test(head) &&
    /"(?:isPinned|userEditedTimestampUsec)"\s*:/.test(head) &&
    /"(?:textContent|listContent|userEditedTimestampUsec)"\s*:/.test(head)
  );
}

/** Google Takeout writes one file for each note. */
export async function openKeepNote(json: unknown): Promise<Opened> {
  const keep = v.parse(Note, json);
  if (keep.isTrashed) return { note: null, isLeftOut: true };

  const body = [
    // Indented text would be taken for code.
    escapeMarkdown(keep.textContent).replace(/^[ \t]+/gm, ''),
    itemsOf(ListItem, keep.listContent)
      .map(
        ({ text, isChecked }) => `- [${isChecked ? 'x' : ' '}] ${escapeMarkdown(text).replace(/\s+/g, ' ')}`,
      )
      .join('\n'),
    ...itemsOf(WebLink, keep.annotations).map(
      ({ title, description, url }) => `[${escapeMarkdown(title)}](<${url}>) ${escapeMarkdown(description)}`,
    ),
    ...itemsOf(Attachment, keep.attachments).map(({ filePath }) => `![](<${filePath}>)`),
  ]
    .filter(Boolean)
    .join('\n\n');
  const microseconds = keep.createdTimestampUsec || keep.userEditedTimestampUsec;
  const fields = {
    title: keep.title || firstLineOf(body),
    created: microseconds ? new Date(microseconds / 1000) : null,
    tags: itemsOf(Label, keep.labels).map(({ name }) => name),
  };
  const bytes = Buffer.from(asMarkdown({ fields, body }));
  const note = await markdown.read(bytes);
  return {
    note,
    isNameless: true,
    asFile: () => ({ name: `${note.title ?? 'Untitled'}.md`, bytes }),
  };
}
