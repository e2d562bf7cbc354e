import { sep } from 'node:path';
import ignore from 'ignore';

export const IGNORED_FOLDERS = [
  'node_modules',
  '__pycache__',
  'site-packages',
  'bower_components',
  '__MACOSX',
];
const SYSTEM_FOLDERS = ['$RECYCLE.BIN', 'System Volume Information', 'lost+found', '@eaDir'];
const SKIPPED_NAMES = new Set([...IGNORED_FOLDERS, ...SYSTEM_FOLDERS]);
/** Logseq keeps old copies of every page here. */
const LOGSEQ_BACKUPS = /(^|[\\/])logseq[\\/](bak|version-files)$/;

/** Takes the path below the added folder, and its last name. */
export type IsIgnored = (relative: string, name: string, isFolder: boolean) => boolean;

export function ignoreRules(patterns: readonly string[]): IsIgnored {
  const own = patterns.length > 0 ? ignore({ allowRelativePaths: true }).add(patterns) : null;
  return (relative, name, isFolder) => {
    // Office writes ~$name beside an open document.
    if (name.startsWith('.') || name.startsWith('~$')) return true;
    if (isFolder && (SKIPPED_NAMES.has(name) || LOGSEQ_BACKUPS.test(relative))) return true;
    return own?.ignores(relative.replaceAll(sep, '/') + (isFolder ? '/' : '')) ?? false;
  };
}
