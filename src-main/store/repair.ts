import { Connection } from './database.ts';
import { type FileId, indexFileId, setIndexAside } from './files.ts';
import { withLock } from './lock.ts';

/** Starts a new index in the place of that file, unless another process has already done so. Returns whether it did. */
export async function setDamagedIndexAside(dataDir: string, fileId: FileId): Promise<boolean> {
  return withLock(dataDir, 'repair', () => {
    if (indexFileId(dataDir) !== fileId) return false;
    setIndexAside(dataDir);
    const db = Connection.forWriting(dataDir);
    db.run('UPDATE state SET repaired_at = ?', Date.now());
    db.close();
    return true;
  });
}
