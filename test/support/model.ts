import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KNOWN_MODELS, type ModelSource, PAIR_MODEL } from '../../src-main/models/descriptors.ts';
import { defaultModelDir } from '../../src-main/settings/locations.ts';

/** A model folder with the default model in it. Copy it before you damage it. */
export const modelDir = defaultModelDir();

const isThere = ({ folder, files }: ModelSource) =>
  files.every(({ path }) => existsSync(join(modelDir, folder, path)));

export const hasModel = isThere(KNOWN_MODELS[0]);
export const hasPairModel = hasModel && isThere(PAIR_MODEL);

/** It lies under a file, so that not even root can download a model into it. */
export const noModelDir = `${import.meta.filename}/models`;
