import { pathToFileURL } from 'node:url';
import { shell } from 'electron';
import { isExternalLink, type Opener } from '../contract/desktop.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import { noteFile } from './note-files.ts';
import { mightRun } from './programs.ts';

const EDITORS = {
  // Obsidian's links cannot name a line.
  obsidian: { name: 'Obsidian', link: (file: string) => `obsidian://open?path=${encodeURIComponent(file)}` },
  vscode: {
    name: 'VS Code',
    link(file: string, line: number) {
      const { host, pathname } = pathToFileURL(file);
      return `vscode://file${host && `//${host}`}${pathname}:${line}`;
    },
  },
};

export async function openNote(engine: EngineApi, path: string, line: number, opener: Opener): Promise<void> {
  const file = await noteFile(engine, path);
  if (opener !== 'default') {
    const editor = EDITORS[opener];
    return shell.openExternal(editor.link(file, line)).catch(() => {
      throw new DowserError('failed', `${editor.name} did not open. Is it installed?`);
    });
  }
  if (await mightRun(file)) {
    throw new DowserError(
      'invalid-request',
      'This file could run as a program, so Dowser did not open it. Reveal it in its folder, or open it in VS Code.',
    );
  }
  const failure = await shell.openPath(file);
  if (failure) throw new DowserError('failed', `The note did not open: ${failure}`);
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

export async function markdownLink(engine: EngineApi, path: string): Promise<string> {
  const note = await engine.readNote(path);
  const target = pathToFileURL(note.path).href.replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${note.title.replace(/[[\]\\]/g, '\\$&')}](${target})`;
}
