import { isUtf8 } from 'node:buffer';
import {
  type Dirent,
  lstatSync,
  opendirSync,
  readdirSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import type { Settings } from '../contract/settings.ts';
import { formatOf } from '../extract/formats.ts';
import { folderPrefix, foldersHolding, isWithin } from '../runtime/paths.ts';
import type { FileStamp, Obstacle } from '../store/records.ts';
import { ignoreRules, type IsIgnored } from './ignore-rules.ts';

export interface FoundFile extends FileStamp {
  /** The path's own bytes, when they are not UTF-8 and `path` is only a reading of them. */
  rawPath?: Uint8Array;
  /** Why it is to be indexed by its name alone. */
  refusal?: string;
}

export interface ScanVisitor {
  onFile(file: FoundFile, isPlaceholder: boolean): void;
  /** Whether the index holds notes of the folder, which makes it suspicious that it is empty. */
  hasNotes(folder: string): boolean;
}

const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'unknown error';
const isGone = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error));

export function whyUnreadable(error: unknown): string {
  if (['EACCES', 'EPERM'].includes(errorCode(error))) return 'Dowser has no permission to read it.';
  return `It could not be read just now (${errorCode(error)}).`;
}

/** A cloud file with a size but nothing on disk, which reading would download. NTFS keeps tiny files blockless too. */
export function isPlaceholder(
  { size, blocks }: Pick<Stats, 'size' | 'blocks'>,
  platform = process.platform,
): boolean {
  if (blocks > 0) return false;
  return platform === 'darwin' ? size > 0 : platform === 'win32' && size > 1024;
}

export function isEmptyFolder(folder: string): boolean {
  const listing = opendirSync(folder);
  try {
    return listing.readSync() === null;
  } finally {
    listing.closeSync();
  }
}

/** A name that is not UTF-8 arrives garbled. It is found by scanning the last folder above it that is not. */
export function scannable(path: string): string {
  const garbledAt = path.indexOf('\ufffd');
  return garbledAt < 0 ? path : dirname(path.slice(0, garbledAt + 1));
}

/** The path to scan in order to find this file again. */
export function scopeOfFile({ path, rawPath }: FoundFile): string {
  return rawPath ? scannable(Buffer.from(rawPath).toString()) : path;
}

/** Reads a name that is not UTF-8 as Latin-1, or spells out its bytes if a neighbour already has that name. */
function readName(bytes: Buffer, neighbours: Set<string>): string {
  if (isUtf8(bytes)) return bytes.toString();
  const name = bytes.toString('latin1');
  if (!neighbours.has(name)) return name;
  return name.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Finds the notes at and below a path. Links are never followed, so there are no loops and no doubles. */
export class Scan {
  /** Entries below an obstacle that is not a link are to be kept. */
  readonly obstacles: Obstacle[] = [];
  private readonly roots: string[];
  private readonly dataDir: string;
  private readonly isIgnored: IsIgnored;
  private readonly visitor: ScanVisitor;

  constructor({ folders, ignore }: Settings, dataDir: string, visitor: ScanVisitor) {
    this.roots = folders;
    this.dataDir = dataDir;
    this.isIgnored = ignoreRules(ignore);
    this.visitor = visitor;
  }

  run(scope: string): void {
    const root = foldersHolding(this.roots, scope).at(-1);
    if (root && root !== scope && this.isOnline(root)) this.visitPath(root, scope);
    // A path belongs to the innermost added folder, so each of those is walked by itself.
    for (const inner of this.roots) {
      if (isWithin(scope, inner) && this.isOnline(inner)) this.walk(inner, inner);
    }
  }

  private isOnline(root: string): boolean {
    let reason = 'The folder is suddenly empty. Its notes stay in the index.';
    try {
      if (!isEmptyFolder(root) || !this.visitor.hasNotes(root)) return true;
    } catch (error) {
      const outer = foldersHolding(this.roots, root).at(-2);
      // Gone from a folder that is still there, it was moved or deleted and not unplugged.
      if (isGone(error) && outer && this.isOnline(outer)) return false;
      reason = isGone(error)
        ? 'The folder cannot be found. Its notes stay in the index.'
        : whyUnreadable(error);
    }
    this.obstacles.push({ path: root, kind: 'offline', reason });
    return false;
  }

  private visitPath(root: string, path: string): void {
    for (let above = dirname(path); above !== root; above = dirname(above)) {
      if (this.isIgnored(above.slice(folderPrefix(root).length), basename(above), true)) return;
    }
    this.attempt(path, () => {
      const stats = lstatSync(path);
      // It may be reached through a link, or be the old spelling of a name on a disk that ignores case.
      const real = stats.isSymbolicLink() ? dirname(path) : path;
      if (realpathSync.native(real) === real) this.visit(root, path, basename(path), stats);
    });
  }

  private walk(root: string, folder: string, rawFolder?: Buffer): void {
    this.attempt(folder, () => {
      const prefix = folderPrefix(folder);
      const entries = readdirSync(rawFolder ?? folder, { withFileTypes: true });
      if (!rawFolder && !entries.some(({ name }) => name.includes('\ufffd'))) {
        for (const entry of entries) this.visit(root, prefix + entry.name, entry.name, entry);
        return;
      }
      const base = rawFolder ?? Buffer.from(folder);
      const neighbours = new Set(entries.map(({ name }) => name));
      for (const entry of readdirSync(base, { withFileTypes: true, encoding: 'buffer' })) {
        const name = readName(entry.name, neighbours);
        this.visit(root, prefix + name, name, entry, Buffer.concat([base, Buffer.from(sep), entry.name]));
      }
    });
  }

  private visit(
    root: string,
    path: string,
    name: string,
    entry: Stats | Dirent<string | Buffer>,
    raw?: Buffer,
  ): void {
    if (this.isIgnored(path.slice(folderPrefix(root).length), name, entry.isDirectory())) return;
    if (entry.isDirectory()) {
      if (path !== this.dataDir && !this.roots.includes(path)) this.walk(root, path, raw);
    } else if (entry.isFile() || entry.isSymbolicLink()) {
      if (entry.isFile() && !formatOf(path)) return;
      this.attempt(path, () => {
        // Windows lists a cloud placeholder as a link, though it is a file.
        const stats = lstatSync(raw ?? path);
        if (stats.isSymbolicLink()) this.visitLink(path, raw);
        else if (stats.isDirectory()) this.walk(root, path, raw);
        else if (formatOf(path)) this.visitor.onFile(toFoundFile(path, stats, raw), isPlaceholder(stats));
      });
    }
  }

  private visitLink(path: string, raw?: Buffer): void {
    try {
      const target = realpathSync.native(raw ?? path);
      if (this.roots.some((root) => isWithin(root, target))) return;
      if (!formatOf(path) && !statSync(target).isDirectory()) return;
      const reason = `A link to ${target}, outside the indexed folders. Add that folder to search it.`;
      this.obstacles.push({ path, kind: 'link', reason });
    } catch {
      if (formatOf(path)) this.obstacles.push({ path, kind: 'link', reason: 'A link that leads nowhere.' });
    }
  }

  private attempt(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
      if (!isGone(error)) this.obstacles.push({ path, kind: 'unreadable', reason: whyUnreadable(error) });
    }
  }
}

export function hasVanished({ path, rawPath }: FoundFile): boolean {
  try {
    return !lstatSync(rawPath ? Buffer.from(rawPath) : path).isFile();
  } catch (error) {
    return isGone(error);
  }
}

function toFoundFile(path: string, stats: Stats, raw?: Buffer): FoundFile {
  const file: FoundFile = {
    path,
    size: stats.size,
    // Whole numbers come back from SQLite's JSON exactly. The change time is in microseconds.
    modified: Math.floor(stats.mtimeMs),
    changed: Math.floor(stats.ctimeMs * 1000),
    // An inode number alone is soon used again for another file.
    identity: stats.ino + stats.birthtimeMs,
  };
  if (raw) file.rawPath = new Uint8Array(raw);
  return file;
}
