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
import type { Settings } from '../../contract/settings.ts';
import { formatOf } from '../../extract/formats.ts';
import { isPlaceholder } from '../../platform/cloud-files.ts';
import { folderPrefix, foldersHolding, isWithin } from '../../runtime/paths.ts';
import type { Obstacle } from '../../store/records.ts';
import { isGone, type SeenFile, toSeenFile, whyUnreadable } from './found-file.ts';
import { IgnoreRules } from './ignore-rules.ts';
import { isMounted, isStandIn, lookOf } from './presence.ts';

export interface ScanVisitor {
  onFile(file: SeenFile, isPlaceholder: boolean): void;
  /** The paths of a few of the folder's files in the index. */
  samplesOf(folder: string): string[];
  /** By added folder and by drive inside one: its look at the last scan. */
  mounts: ReadonlyMap<string, string>;
}

/** Reads a name that is not UTF-8 as Latin-1, or spells out its bytes if a neighbour already has that name. */
function readName(bytes: Buffer, neighbours: Set<string>): string {
  if (isUtf8(bytes)) return bytes.toString();
  const name = bytes.toString('latin1');
  if (!neighbours.has(name)) return name;
  return name.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Finds the files at and below a path. Links are never followed, so there are no loops and no doubles. */
export class Scan {
  /** Entries below an obstacle that is not a link are to be kept. */
  readonly obstacles: Obstacle[] = [];
  /** The looks that differ from the known ones; null for a folder that is no drive any more. */
  readonly mounts = new Map<string, string | null>();
  readonly ignoredFolders: string[] = [];
  private readonly roots: string[];
  private readonly dataDir: string;
  readonly rules: IgnoreRules;
  private readonly visitor: ScanVisitor;
  private root = '';

  constructor(settings: Pick<Settings, 'folders' | 'ignore'>, dataDir: string, visitor: ScanVisitor) {
    this.roots = settings.folders;
    this.dataDir = dataDir;
    this.rules = new IgnoreRules(settings);
    this.visitor = visitor;
  }

  run(scope: string): void {
    const guarded = [...new Set([...this.roots, ...this.visitor.mounts.keys()])];
    const above = foldersHolding(guarded, scope).filter((folder) => folder !== scope);
    if (above.length > 0 && !guarded.includes(scope) && above.every((folder) => this.isOnline(folder))) {
      this.visitPath(scope);
    }
    // A path belongs to the innermost added folder or drive, so each of those is walked by itself.
    for (const folder of guarded.filter((each) => isWithin(scope, each))) {
      if (this.rules.leavesOut(folder, true)) this.mounts.set(folder, null);
      else if (this.isOnline(folder)) {
        [this.root] = foldersHolding(this.roots, folder);
        this.walk(folder);
      }
    }
  }

  private isOnline(folder: string): boolean {
    const before = this.visitor.mounts.get(folder);
    let reason = 'Its drive seems to be unplugged. Its notes stay in the index.';
    try {
      const look = lookOf(folder);
      if (!isStandIn(folder, look, before, look === before ? [] : this.visitor.samplesOf(folder))) {
        if (look !== before) this.mounts.set(folder, look);
        // Fails for a folder that may not be listed.
        opendirSync(folder).closeSync();
        return true;
      }
    } catch (error) {
      const outer = foldersHolding(this.roots, folder).findLast((root) => root !== folder);
      // Gone from a folder that is still there, it was moved or deleted, unless it was a drive with notes.
      const wasDrive = isMounted(before) && this.visitor.samplesOf(folder).length > 0;
      if (isGone(error) && outer && !wasDrive && this.isOnline(outer)) {
        this.mounts.set(folder, null);
        return false;
      }
      reason = isGone(error)
        ? 'The folder cannot be found. Its notes stay in the index.'
        : whyUnreadable(error);
    }
    this.obstacles.push({ path: folder, kind: 'offline', reason });
    return false;
  }

  private visitPath(path: string): void {
    [this.root] = foldersHolding(this.roots, path);
    // The sample notes are an added folder inside the data folder.
    const isOwnData =
      isWithin(this.dataDir, path) && !isWithin(this.dataDir, foldersHolding(this.roots, path).at(-1)!);
    if (isOwnData || this.rules.leavesOut(dirname(path), true)) return;
    this.attempt(path, () => {
      const stats = lstatSync(path);
      // It may be reached through a link, or be the old spelling of a name on a disk that ignores case.
      const real = stats.isSymbolicLink() ? dirname(path) : path;
      if (realpathSync.native(real) === real)
        this.visit(path, basename(path), stats, statSync(dirname(path)).dev);
    });
  }

  private walk(folder: string, rawFolder?: Buffer): void {
    this.attempt(folder, () => {
      const prefix = folderPrefix(folder);
      const { dev } = statSync(rawFolder ?? folder);
      const entries = readdirSync(rawFolder ?? folder, { withFileTypes: true });
      if (!rawFolder && !entries.some(({ name }) => name.includes('\ufffd'))) {
        for (const entry of entries) this.visit(prefix + entry.name, entry.name, entry, dev);
        return;
      }
      const base = rawFolder ?? Buffer.from(folder);
      const neighbours = new Set(entries.map(({ name }) => name));
      for (const entry of readdirSync(base, { withFileTypes: true, encoding: 'buffer' })) {
        const name = readName(entry.name, neighbours);
        this.visit(prefix + name, name, entry, dev, Buffer.concat([base, Buffer.from(sep), entry.name]));
      }
    });
  }

  /** `device` is that of the folder that holds the entry. */
  private visit(
    path: string,
    name: string,
    entry: Stats | Dirent<string | Buffer>,
    device: number,
    raw?: Buffer,
  ): void {
    if (this.roots.includes(path) || this.visitor.mounts.has(path)) return;
    // Windows lists a cloud file or folder as a link, so only its own stats say what it is.
    if (!entry.isSymbolicLink() && this.isLeftOut(path, name, entry.isDirectory())) return;
    this.attempt(path, () => {
      const stats = lstatSync(raw ?? path);
      if (entry.isSymbolicLink() && this.isLeftOut(path, name, !stats.isFile())) return;
      if (stats.isSymbolicLink()) this.visitLink(path, raw);
      else if (stats.isFile())
        this.visitor.onFile(toSeenFile(this.root, path, stats, raw), isPlaceholder(stats));
      else if (stats.isDirectory()) {
        if (stats.dev !== device && !raw) this.mounts.set(path, lookOf(path));
        this.walk(path, raw);
      }
    });
  }

  private isLeftOut(path: string, name: string, isFolder: boolean): boolean {
    const isLeftOut = path === this.dataDir || this.rules.leavesOutEntry(path, name, isFolder);
    if (isLeftOut && isFolder) this.ignoredFolders.push(path);
    return isLeftOut;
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
