import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { KNOWN_MODELS, type ModelDescriptor, type ModelFile } from './descriptors.ts';

export const IMPORTED_FOLDER = 'imported';
export const DESCRIPTOR_FILE = 'dowser-model.json';

export async function sha256Of(path: string): Promise<string> {
  // Not at the top, where a keyword search would pay for loading it.
  const { createHash } = await import('node:crypto');
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** A damaged descriptor counts as none, so that it cannot stop a search. */
function readDescriptor(path: string): ModelDescriptor | undefined {
  try {
    const model = JSON.parse(readFileSync(path, 'utf8')) as ModelDescriptor;
    return typeof model.id === 'string' && Array.isArray(model.files) ? model : undefined;
  } catch {
    return undefined;
  }
}

export type FileState = 'ready' | 'missing' | 'corrupt';

/** Where models are on disk, and whether their files are whole. */
export class ModelFiles {
  readonly modelDir: string;
  private readonly searched: string[];
  private readonly hashes = new Map<string, { stamp: string; sha256: Promise<string> }>();

  constructor(modelDir: string, bundledDir?: string) {
    this.modelDir = modelDir;
    this.searched = bundledDir ? [modelDir, bundledDir] : [modelDir];
  }

  all(): ModelDescriptor[] {
    const folder = join(this.modelDir, IMPORTED_FOLDER);
    const imported = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
      (name) => readDescriptor(join(folder, name, DESCRIPTOR_FILE)) ?? [],
    );
    return [...KNOWN_MODELS, ...imported];
  }

  /** The folder that holds a whole copy of the model, or what is wrong with the best one. */
  async locate(model: ModelDescriptor): Promise<{ state: FileState; folder: string }> {
    let state: FileState = 'missing';
    for (const base of this.searched) {
      const folder = join(base, model.folder);
      const states = await Promise.all(model.files.map((file) => this.check(folder, file)));
      if (states.every((each) => each === 'ready')) return { state: 'ready', folder };
      if (states.includes('corrupt')) state = 'corrupt';
    }
    return { state, folder: join(this.modelDir, model.folder) };
  }

  /** A file is hashed once, and again only when it changes. */
  async check(folder: string, file: ModelFile): Promise<FileState> {
    const path = join(folder, file.path);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return 'missing';
      if (stats.size !== file.bytes) return 'corrupt';
      const stamp = `${stats.ino} ${stats.ctimeMs}`;
      if (this.hashes.get(path)?.stamp !== stamp) this.hashes.set(path, { stamp, sha256: sha256Of(path) });
      return (await this.hashes.get(path)?.sha256) === file.sha256 ? 'ready' : 'corrupt';
    } catch {
      // It may be readable next time.
      this.hashes.delete(path);
      return 'corrupt';
    }
  }
}
