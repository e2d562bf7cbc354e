const TOOL_FOLDERS = ['node_modules', '__pycache__', 'site-packages', 'bower_components', '__MACOSX'];
const SYSTEM_FOLDERS = ['$RECYCLE.BIN', 'System Volume Information', 'lost+found', '@eaDir'];
const SKIPPED_FOLDERS = new Set([...TOOL_FOLDERS, ...SYSTEM_FOLDERS]);
/** Where note apps and file servers keep what was deleted. */
const TRASH = /^(?:_?trash|_trash_|recently deleted|#recycle|@recycle)$/i;
/** Logseq keeps old copies of every page here. */
const LOGSEQ_BACKUPS = /(^|[\\/])logseq[\\/](bak|version-files)$/;

const LONGEST_PATH = 1024;

/** What nobody means to search, on disk or in an archive. Takes a path, and its last name. */
export function isLeftOutByConvention(path: string, name: string, isFolder: boolean): boolean {
  // Office writes ~$name beside an open document.
  if (name.startsWith('.') || name.startsWith('~$')) return true;
  return isFolder && (SKIPPED_FOLDERS.has(name) || TRASH.test(name) || LOGSEQ_BACKUPS.test(path));
}

/** The same for an entry of an archive, and for every folder on its path. */
export function isEntryLeftOut(path: string): boolean {
  const names = path.split('/');
  return names.some((name, depth) => {
    // Maildir starts the name of every mail folder with a dot.
    const isMailFolder =
      /^(?:cur|new)$/.test(names[depth + 1] ?? '') && !/^\.(?:trash|junk|spam)$/i.test(name);
    if (name.startsWith('.') && isMailFolder) return false;
    return isLeftOutByConvention(`${names[depth - 1]}/${name}`, name, depth < names.length - 1);
  });
}

/** An entry's path without what would lead out of the archive, or nowhere. */
export function entryPath(stored: string): string {
  return stored
    .slice(-LONGEST_PATH)
    .split(/[\\/]/)
    .filter((name) => !/^\.{0,2}$/.test(name))
    .join('/');
}
