import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KNOWN_MODELS, type ModelDescriptor } from './descriptors.ts';
import { PinnedFiles } from './pinned-files.ts';

export const IMPORTED_FOLDER = 'imported';
export const DESCRIPTOR_FILE = 'dowser-model.json';

/** A damaged descriptor counts as none, so that it cannot stop a search. */
function readDescriptor(path: string): ModelDescriptor | undefined {
  try {
    const model = JSON.parse(readFileSync(path, 'utf8')) as ModelDescriptor;
    return typeof model.id === 'string' && Array.isArray(model.files) ? model : undefined;
  } catch {
    return undefined;
  }
}

/** Stands for a chosen model of which only the name is left. No file passes its check, so it is never run. */
export function lostModel(id: string): ModelDescriptor {
  const files = [{ path: DESCRIPTOR_FILE, bytes: 0, sha256: '' }];
  return { ...KNOWN_MODELS[0], id, description: 'Imported.', folder: id, revision: null, files };
}

/** The model folder. */
export class ModelFiles extends PinnedFiles {
  /** The models that can be chosen for meaning. */
  all(): ModelDescriptor[] {
    const folder = join(this.root, IMPORTED_FOLDER);
    const imported = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
      (name) => readDescriptor(join(folder, name, DESCRIPTOR_FILE)) ?? [],
    );
    return [...KNOWN_MODELS, ...imported];
  }
}
