import type { Task } from '../../contract/note.ts';
import { decodeSource, withoutTerminalCodes } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { lineFinder } from '../line-writer.ts';
import { LinkList, splitWikilink, WIKILINK } from '../links.ts';
import type { ExtractedNote } from '../note.ts';
import { Properties } from '../properties.ts';
import { addTask, boxState } from '../tasks.ts';

const BOXED_ITEM = /^[ \t]{0,40}(?:[-*+] )?(\[[ xX]\][ \t]{1,8}\S)/gm;

function tasksIn(text: string): Task[] {
  const tasks: Task[] = [];
  if (!/\[[ xX]\]/.test(text)) return tasks;
  const lineAt = lineFinder(text);
  for (const item of text.matchAll(BOXED_ITEM)) addTask(tasks, lineAt(item.index), boxState(item[1]));
  return tasks;
}

/** Zettelkasten apps keep wikilinks in plain text. A shell's [[ test ]] and a matrix are none. */
function linksIn(text: string): LinkList['found'] {
  const links = new LinkList();
  const lineAt = lineFinder(text);
  for (const { 2: inside, index } of text.includes('[[') ? text.matchAll(WIKILINK) : []) {
    if (!/^\s|^[\d\s.-]+,/.test(inside)) links.addPage(splitWikilink(inside).target, lineAt(index));
  }
  return links.found;
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source, warnings } = await decodeSource(bytes);
  const properties = new Properties();
  const { body } = splitFrontMatter(source, properties);
  const text = withoutTerminalCodes(body).trimEnd();
  return properties.describe({
    text,
    tasks: tasksIn(text),
    ...linksIn(text),
    warnings,
  });
}
