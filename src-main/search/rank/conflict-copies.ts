/** How sync tools name the losing side of a conflict. */
const CONFLICT_MARKS = [
  // Syncthing, and Resilio Sync.
  /\.sync-conflict-\d{8}-\d{6}|\.Conflict\d*\.\w+$/,
  // Dropbox, Nextcloud, ownCloud, Obsidian Sync and pCloud, in the languages that they translate it to.
  /[([][^()[\]]*(conflicted(?: copy|(?= ?\d*[)\]]))|(?:case|selective sync|unicode encoding) conflict|conflicting copy|in konflikt stehende kopie|konfliktkopie|copie en conflit|copia en conflicto|copia in conflitto|cópia em conflito|conflicterende kopie|конфликтующая копия|競合コピー|冲突副本)[^()[\]]*[)\]]/i,
  // Seafile, Proton Drive, Tresorit and Google Drive.
  /\((?:SFConflict |# (?:Edit conflict|Name clash) |conflict(?:ed)? \d{4})|\[Conflict(?: \d+)?\]/i,
  // Older ownCloud, Synology Drive and rclone.
  /_conflict-\d{8}-\d{6}|_\d{4}_(?:Case)?Conflict(?:_\d+)?(?:\.\w+)?$|\.conflict\d+(?:\.\w+)?$/i,
  // OneDrive adds the computer's name, which can be told from other words only while it is the one that it came with.
  /.-(?:(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}|[^-]+['’]s (?:MacBook(?: Pro| Air)?|iMac|Mac mini))(?:-\d+| \(\d+\))?\.\w+$/,
];

export function isConflictCopy(path: string): boolean {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return CONFLICT_MARKS.some((mark) => mark.test(name));
}
