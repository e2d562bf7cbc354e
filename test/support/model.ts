import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { defaultModelDir } from '../../src-main/settings/locations.ts';

/** A model folder with the default model in it. Copy it before you damage it. */
export const modelDir = defaultModelDir();

const [model] = KNOWN_MODELS;
export const hasModel = model.files.every((file) => existsSync(join(modelDir, model.folder, file.path)));
