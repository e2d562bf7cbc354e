import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { readDocuments } from '../../src-main/extract/documents.ts';

const folder = mkdtempSync(join(tmpdir(), 'dowser-extract-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export function saved(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function documentsAt(path, options = {}) {
  const settings = { textExtensions: [], readSecrets: false, known: new Map(), ...options };
  return Array.fromAsync(readDocuments({ path, size: statSync(path).size }, settings));
}

export const documentsOf = (name, content, options) => documentsAt(saved(name, content), options);
export const wholeOf = async (name, content, options) => (await documentsOf(name, content, options)).at(-1);
export const partsOf = async (name, content, options) =>
  (await documentsOf(name, content, options)).slice(0, -1);

export const trails = (documents) => documents.map(({ trail }) => trail.join(' › '));
export const propertiesOf = ({ properties }) =>
  Object.fromEntries(properties.map(({ key, value }) => [key, value]));
export const digestsOf = (documents) => new Map(documents.map(({ part, digest }) => [part, digest]));
