import { toErrorData } from '../contract/errors.ts';
import type { Connection } from '../store/database.ts';
import { emptyLog, eraseLooseBlocks, removeTraces } from '../store/erasure.ts';
import { keepReserve, spendReserve } from '../store/files.ts';
import type { NoteWriter } from '../store/note-writes.ts';
import { dropUnusedScans } from '../store/scans.ts';
import { dropUnusedVectors } from '../store/vectors.ts';
import { removeOutside } from './folders.ts';

/** While watching, a deleted note's vectors are kept this long, as it may be on its way to another name. */
const VECTOR_GRACE_MS = 10_000;
const STEP = { files: 1000, blocks: 1000, vectors: 2000, pages: 2000 };
const SMALLEST_SHARE = 1 / 4000;

/** Takes what has left the results out of the data folder, in short steps that also work on a full disk. */
export class Eraser {
  /** Of a whole step. It is less than 1 while the disk is full. */
  private share = 1;
  private vectorGrace: NodeJS.Timeout | undefined;

  removeOutside(db: Connection, notes: NoteWriter, folders: readonly string[]): void {
    this.evenWhenFull(db, () => removeOutside(db, notes, folders, this.sizeOf('files')));
  }

  /** Erases some text and its words. Returns whether there was any. */
  erase(db: Connection): boolean {
    return this.evenWhenFull(db, () => eraseLooseBlocks(db, this.sizeOf('blocks'), this.share < 1));
  }

  /** Does a step of what follows from `erase`. Returns whether there was one. */
  tidy(db: Connection): boolean {
    const hadWork = this.evenWhenFull(
      db,
      () =>
        (!this.vectorGrace && (dropUnusedVectors(db, this.sizeOf('vectors')) || dropUnusedScans(db))) ||
        removeTraces(db, this.sizeOf('pages')),
    );
    if (hadWork) return true;
    this.share = 1;
    keepReserve(db.dataDir);
    return false;
  }

  keepVectorsAWhile(onEnd: () => void): void {
    this.endVectorGrace();
    this.vectorGrace = setTimeout(() => {
      this.endVectorGrace();
      onEnd();
    }, VECTOR_GRACE_MS);
  }

  endVectorGrace(): void {
    clearTimeout(this.vectorGrace);
    this.vectorGrace = undefined;
  }

  private sizeOf(unit: keyof typeof STEP): number {
    return Math.ceil(this.share * STEP[unit]);
  }

  /** The step is made smaller until it fits. What it frees is room for the next. */
  private evenWhenFull<T>(db: Connection, step: () => T): T {
    for (let isLastTry = false; ; this.share = Math.max(this.share / 4, SMALLEST_SHARE)) {
      try {
        if (this.share < 1) emptyLog(db);
        return step();
      } catch (error) {
        if (toErrorData(error).code !== 'disk-full' || isLastTry) throw error;
        spendReserve(db.dataDir);
        isLastTry = this.share === SMALLEST_SHARE;
      }
    }
  }
}
