import { createHash } from 'node:crypto';
import { globSync, rmSync } from 'node:fs';
import { mkdtemp, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import filenamify from 'filenamify';
import type { EngineApi } from '../contract/engine-api.ts';
import { isInside } from './note-files.ts';

/** Long enough for any app to have read the copy. Dowser may stay in the tray for weeks. */
const LIFE_MS = 3_600_000;

/** In characters, each of which may take three of a name's 255 bytes. */
const LONGEST_NAME = 80;

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // On Windows a viewer may still hold the copy. It goes at the next start.
  }
}

/** The name comes from a stranger's mail or archive. */
export function safeName(name: string): string {
  const last = name.slice(name.search(/[^/\\]*$/)).replace(/^[.\s-]+/, '');
  return filenamify(last || 'part', { replacement: '_', maxLength: LONGEST_NAME }).slice(-LONGEST_NAME);
}

/** Other apps need a file, so a note that lies inside one is copied out to where only this user can read it. */
export class PartCopies {
  readonly #engine: EngineApi;
  readonly #ownFolder: string;
  readonly #prefix: string;

  /** `ownFolder` belongs to this instance of the app, and serves when the system's is among the notes. */
  constructor(engine: EngineApi, ownFolder: string) {
    this.#engine = engine;
    this.#ownFolder = ownFolder;
    this.#prefix = `dowser-${createHash('sha256').update(ownFolder).digest('hex').slice(0, 12)}-`;
  }

  async make(path: string, part: string): Promise<string> {
    const { name, bytes } = await this.#engine.readPart(path, part);
    const { folders } = await this.#engine.settings();
    const system = await realpath(tmpdir());
    const amongNotes = folders.some((folder) => isInside(folder, system) || isInside(folder, tmpdir()));
    const folder = await mkdtemp(join(amongNotes ? this.#ownFolder : system, this.#prefix));
    setTimeout(() => remove(folder), LIFE_MS).unref();
    const file = join(folder, safeName(name));
    await writeFile(file, bytes, { mode: 0o600, flag: 'wx' });
    return file;
  }

  /** Also takes what a run that was killed left behind. */
  removeAll(): void {
    for (const parent of [tmpdir(), this.#ownFolder]) {
      for (const name of globSync(`${this.#prefix}*`, { cwd: parent })) remove(join(parent, name));
    }
  }
}
