import { createReadStream, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Checksum {
  bytes: number;
  sha256: string;
}

/** A file whose content is known before it is fetched. */
export interface PinnedFile extends Checksum {
  path: string;
  /** What does in its place when a server lacks it, and the file there that this is made from. */
  standIn?: Checksum & { source: PinnedFile };
}

export type FileState = 'ready' | 'missing' | 'corrupt';

export const bytesOf = (files: readonly PinnedFile[]): number =>
  files.reduce((sum, file) => sum + file.bytes, 0);

export async function sha256Of(path: string): Promise<string> {
  // Not at the top, where a keyword search would pay for loading it.
  const { createHash } = await import('node:crypto');
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Where sets of pinned files are on disk, and whether they are whole. */
export class PinnedFiles {
  /** Where downloads go. */
  readonly root: string;
  private readonly searched: string[];
  private readonly hashes = new Map<string, { stamp: string; sha256: Promise<string> }>();

  /** `bundledRoot` is read-only, and is tried second. */
  constructor(root: string, bundledRoot?: string) {
    this.root = root;
    this.searched = bundledRoot ? [root, bundledRoot] : [root];
  }

  /** The folder that holds a whole copy of the set, or what is wrong with the best one. */
  async locate(set: {
    folder: string;
    files: readonly PinnedFile[];
  }): Promise<{ state: FileState; folder: string }> {
    let state: FileState = 'missing';
    for (const base of this.searched) {
      const folder = join(base, set.folder);
      const states = await Promise.all(set.files.map((file) => this.check(folder, file)));
      if (states.every((each) => each === 'ready')) return { state: 'ready', folder };
      if (states.includes('corrupt')) state = 'corrupt';
    }
    return { state, folder: join(this.root, set.folder) };
  }

  /** A quick guess at what `locate` will say. */
  seemsThere({ folder, files }: { folder: string; files: readonly PinnedFile[] }): boolean {
    return this.searched.some((base) => files.every(({ path }) => existsSync(join(base, folder, path))));
  }

  /** A file is hashed once, and again only when it changes. */
  async check(folder: string, file: PinnedFile): Promise<FileState> {
    const path = join(folder, file.path);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return 'missing';
      const expected = [file, file.standIn].find((each) => each?.bytes === stats.size);
      if (!expected) return 'corrupt';
      const stamp = `${stats.ino} ${stats.ctimeMs}`;
      if (this.hashes.get(path)?.stamp !== stamp) this.hashes.set(path, { stamp, sha256: sha256Of(path) });
      return (await this.hashes.get(path)?.sha256) === expected.sha256 ? 'ready' : 'corrupt';
    } catch {
      // It may be readable next time.
      this.hashes.delete(path);
      return 'corrupt';
    }
  }
}
