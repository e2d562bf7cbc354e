import { dirname, join } from 'node:path';

/** The folder with package.json. This file is two folders down, as source and as a bundle alike. */
export const appDir = join(import.meta.dirname, '../..');

export const isPackaged = appDir.endsWith('app.asar');

export const bundledModelDir = isPackaged ? join(dirname(appDir), 'models') : undefined;
