// Links that open a note in an editor, as near to a line as that editor can be told.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Editor, EDITORS, type Spot } from '../contract/desktop.ts';
import { DowserError } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';

type Where = Pick<Spot, 'line' | 'page'>;

/** The nearest folder above the file that holds `marker`. */
function folderWith(marker: string, file: string): string | null {
  const folder = dirname(file);
  if (existsSync(join(folder, marker))) return folder;
  return folder === dirname(folder) ? null : folderWith(marker, folder);
}

const graphOf = (file: string) => folderWith(join('logseq', 'config.edn'), file);

/** The editor whose vault or graph the file is in. */
export function homeEditor(file: string): Editor | null {
  if (folderWith('.obsidian', file)) return 'obsidian';
  return graphOf(file) ? 'logseq' : null;
}

/** Logseq knows only the files of its graphs. */
export function editorsFor({ path, part }: NoteAddress): Editor[] {
  return (Object.keys(EDITORS) as Editor[]).filter(
    (editor) => part === null && EDITORS[editor].shows.test(path) && (editor !== 'logseq' || graphOf(path)),
  );
}

const readLines = async (file: string) => (await readFile(file, 'utf8')).split(/\r\n?|\n/);

/** Obsidian cannot be told a line, but it can be told the block's id, or else the heading above it. */
async function obsidianAnchor(file: string, line: number): Promise<string | undefined> {
  const source = (await readLines(file)).join('\n');
  const body = source.replace(/^\uFEFF?(---\n.*?\n---$)?/ms, (matter) => matter.replace(/[^\n]/g, ''));
  const { default: MarkdownIt } = await import('markdown-it');
  const tokens = new MarkdownIt({ html: true }).disable('inline').parse(body, {});
  const above = tokens.flatMap(({ type, map, content }, index) =>
    type === 'inline' && map && map[0] < line
      ? { content, holdsLine: line <= map[1], isHeading: tokens[index - 1].type === 'heading_open' }
      : [],
  );
  const block = above.at(-1);
  const id = block?.holdsLine && /(?:^|\s)(\^[a-z\d-]+)$/i.exec(block.content)?.[1];
  // These characters cannot stand in a link, and Obsidian compares headings without them.
  const heading = above
    .findLast(({ isHeading }) => isHeading)
    ?.content.replace(/(?:[\s#|^:[\]\\]|%%)+/g, ' ');
  return id || heading?.trim();
}

async function obsidianLink(file: string, { line, page }: Where): Promise<string> {
  const isMarkdown = extname(file).toLowerCase() === '.md';
  const anchor = isMarkdown ? await obsidianAnchor(file, line) : page && `page=${page}`;
  return `obsidian://open?path=${encodeURIComponent(anchor ? `${file}#${anchor}` : file)}`;
}

/** The id of the block at a line or, if it has none, of the nearest block that it lies inside. */
function logseqBlockId(lines: string[], line: number, isOrg: boolean): string | undefined {
  const bullet = isOrg ? /^\*+ / : /^\s*-(?: |$)|^#+ /;
  const open: { depth: number; id?: string }[] = [];
  for (const [index, text] of lines.entries()) {
    const start = bullet.exec(text)?.[0];
    if (start && index >= line) break;
    if (start) {
      const depth = isOrg ? start.length : start.search(/\S/);
      while (open.length > 0 && open.at(-1)!.depth >= depth) open.pop();
      open.push({ depth });
    }
    const id = /^\s*(?:id::|:id:) +([\da-f-]{36})\s*$/i.exec(text)?.[1];
    if (id && open.length > 0) open.at(-1)!.id = id;
  }
  return open.findLast(({ id }) => id)?.id;
}

async function logseqLink(file: string, { line }: Where): Promise<string> {
  const graph = graphOf(file);
  if (!graph) throw new DowserError('invalid-request', 'This note is not in a Logseq graph.');
  const id = logseqBlockId(await readLines(file), line, extname(file).toLowerCase() === '.org');
  const target = id
    ? `block-id=${id}`
    : `file=${encodeURIComponent(relative(graph, file).replaceAll(sep, '/'))}`;
  return `logseq://graph/${encodeURIComponent(basename(graph))}?${target}`;
}

async function vscodeLink(file: string, { line }: Where): Promise<string> {
  const { host, pathname } = pathToFileURL(file);
  return `vscode://file${host && `//${host}`}${pathname}:${line}`;
}

export const EDITOR_LINKS: Record<Editor, (file: string, where: Where) => Promise<string>> = {
  obsidian: obsidianLink,
  logseq: logseqLink,
  vscode: vscodeLink,
};
