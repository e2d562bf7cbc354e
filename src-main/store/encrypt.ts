import { renameSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { applyKey, indexKey } from './cipher.ts';
import { Connection } from './database.ts';
import { deleteIndexSetAside, deleteSideFiles, ensurePrivateFile, indexPath } from './files.ts';
import { closeDeletedIndexes } from './page-gaps.ts';

/**
 * Replaces a plain index with an encrypted copy. Until the rename the plain one is whole and in use, so a kill
 * loses nothing. Other processes notice the new file as they would after a repair.
 */
export function encryptIndex(dataDir: string): void {
  const path = indexPath(dataDir);
  const copyPath = `${path}.encrypting`;
  for (const suffix of ['', '-journal', '-wal', '-shm']) rmSync(copyPath + suffix, { force: true });
  const plain = Connection.forWriting(dataDir);
  try {
    if (plain.isEncrypted) return;
    ensurePrivateFile(copyPath);
    plain.exec('PRAGMA auto_vacuum = INCREMENTAL');
    plain.run('VACUUM INTO ?', copyPath);
    const copy = new Database(copyPath);
    try {
      // The text is on the disk in the clear anyway, and a large index does not fit in memory.
      copy.exec('PRAGMA temp_store = FILE; UPDATE state SET needs_scrub = 0');
      applyKey(copy, indexKey(dataDir)!, 'rekey');
      copy.exec('PRAGMA journal_mode = WAL');
    } finally {
      copy.close();
    }
    plain.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    plain.close();
    deleteIndexSetAside(dataDir);
    deleteSideFiles(dataDir);
    renameSync(copyPath, path);
    closeDeletedIndexes();
  } finally {
    plain.close();
    rmSync(copyPath, { force: true });
  }
}
