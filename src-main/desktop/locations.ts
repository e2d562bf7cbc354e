import { join } from 'node:path';

// This file runs as part of a bundle in out/main.
const out = join(import.meta.dirname, '..');
const resources = join(out, '..', 'resources');

export const LOCATIONS = {
  page: join(out, 'renderer'),
  preload: join(out, 'preload', 'preload.cjs'),
  icon: join(resources, 'icon.png'),
  sampleNotes: join(resources, 'sample-notes'),
};
