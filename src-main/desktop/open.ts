import { chmod } from 'node:fs/promises';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, nativeImage, shell, type WebContents } from 'electron';
import { type Editor, EDITORS, isExternalLink, type Opener, type Spot } from '../contract/desktop.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';
import { openPdfAtPage } from '../platform/pdf-viewer.ts';
import { EDITOR_LINKS, editorsFor, homeEditor } from './editor-links.ts';
import { LOCATIONS } from './locations.ts';
import { noteFile } from './note-files.ts';
import type { PartCopies } from './part-copies.ts';
import { mightRun } from './programs.ts';

/** The file that stands for a note outside Dowser: its own, or a copy of a part. */
export async function outsideFile(engine: EngineApi, copies: PartCopies, note: NoteAddress): Promise<string> {
  const file = await noteFile(engine, note.path);
  return note.part === null ? file : copies.make(note.path, note.part);
}

/** Null for the system's default app, which also takes what the chosen editor cannot show. */
function editorFor(file: string, spot: Spot, opener: Opener): Editor | null {
  if (opener === 'default') return null;
  const editor = opener === 'auto' ? homeEditor(file) : opener;
  if (!editor || !editorsFor({ path: file, part: spot.part }).includes(editor)) return null;
  return opener !== 'auto' || app.getApplicationNameForProtocol(`${editor}://`) ? editor : null;
}

export async function openFile(file: string, spot: Spot, opener: Opener): Promise<void> {
  const editor = editorFor(file, spot, opener);
  if (editor) {
    return shell.openExternal(await EDITOR_LINKS[editor](file, spot)).catch(() => {
      throw new DowserError('failed', `${EDITORS[editor].name} did not open. Is it installed?`);
    });
  }
  if (await mightRun(file)) {
    const instead =
      spot.part === null ? 'Reveal it in its folder, or open it in VS Code.' : 'Drag it out to keep a copy.';
    throw new DowserError(
      'invalid-request',
      `This file could run as a program, so Dowser did not open it. ${instead}`,
    );
  }
  // An editor should say that the copy cannot be saved: changes to it would be lost.
  if (spot.part !== null) await chmod(file, 0o400);
  const page = extname(file).toLowerCase() === '.pdf' ? (spot.page ?? 1) : 1;
  if (page > 1 && (await openPdfAtPage(file, page))) return;
  const failure = await shell.openPath(file);
  if (failure) throw new DowserError('failed', `The note did not open: ${failure}`);
}

export async function dragFile(from: WebContents, file: string): Promise<void> {
  const own = await app.getFileIcon(file).catch(() => nativeImage.createEmpty());
  const icon = own.isEmpty() ? nativeImage.createFromPath(LOCATIONS.icon).resize({ width: 32 }) : own;
  from.startDrag({ file, icon });
}

export async function reveal(engine: EngineApi, path: string): Promise<void> {
  const listed =
    (await engine.settings()).folders.includes(path) ||
    (await engine.readNote(path).then(Boolean, () => false)) ||
    (await engine.status()).skipped.some((file) => file.path === path);
  if (!listed) throw new DowserError('not-found', 'That file is not in your library.');
  shell.showItemInFolder(path);
}

export async function openLink(url: string): Promise<void> {
  if (!isExternalLink(url)) throw new DowserError('invalid-request', 'Only web and mail links open.');
  await shell.openExternal(new URL(url).href);
}

/** A part is named in the link's fragment. */
export async function markdownLink(engine: EngineApi, { path, part }: NoteAddress): Promise<string> {
  const note = await engine.readNote(path, part);
  const url = pathToFileURL(note.path).href + (part === null ? '' : `#${encodeURIComponent(part)}`);
  const target = url.replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${note.title.replace(/[[\]\\]/g, '\\$&')}](${target})`;
}
