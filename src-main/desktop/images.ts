import { readdir } from 'node:fs/promises';
import { dirname, extname, join, normalize, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fileInside, isInside } from './note-files.ts';

export const IMAGE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.svg': 'image/svg+xml',
};

/** A page cannot show these as they are, so the engine converts them. */
const CONVERTED_TYPES = ['jpe', 'jfif', 'heic', 'heif', 'tif', 'tiff'];

export const PICTURE_TYPES = [
  ...Object.keys(IMAGE_TYPES).map((ending) => ending.slice(1)),
  ...CONVERTED_TYPES,
];

const LISTING_LIFE_MS = 30_000;
const listings = new Map<string, Promise<string[]>>();

const isImage = (path: string) => Object.hasOwn(IMAGE_TYPES, extname(path).toLowerCase());
const fold = (path: string) => path.normalize().toLowerCase();

async function listImages(root: string): Promise<string[]> {
  const images: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (isImage(entry.name)) images.push(join(folder, entry.name));
    }
  }
  return images;
}

/** Obsidian names an image without saying where in the vault it is. One walk serves a run of previews. */
async function findByName(root: string, name: string): Promise<string | undefined> {
  let listing = listings.get(root);
  if (!listing) {
    listings.set(root, (listing = listImages(root)));
    void listing.then(() => setTimeout(() => listings.delete(root), LISTING_LIFE_MS).unref());
  }
  const ending = fold(sep + normalize(name));
  return (await listing).find((path) => fold(path).endsWith(ending));
}

/** The real path of the image that a note refers to, if it is inside the indexed folders. */
export async function findImage(folders: string[], note: string, source: string): Promise<string | null> {
  const root = folders.filter((folder) => isInside(folder, note)).sort((a, b) => a.length - b.length)[0];
  if (!root) return null;
  const name = source.startsWith('file:') ? fileURLToPath(source) : source;

  // Editors differ on where a path starts: at the note, at the top of the vault, or at the top of the disk.
  const candidates = [name];
  for (let folder = dirname(note); isInside(root, folder); folder = dirname(folder)) {
    candidates.push(join(folder, name));
    if (folder === dirname(folder)) break;
  }
  for (const candidate of candidates) {
    const file = await fileInside(folders, candidate);
    if (file && isImage(file)) return file;
  }
  const named = isImage(name) && (await findByName(root, name));
  const file = named && (await fileInside(folders, named));
  return file && isImage(file) ? file : null;
}
