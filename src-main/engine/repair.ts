import { toErrorData } from '../contract/errors.ts';
import type { Indexer } from '../ingest/indexer.ts';
import type { Remote } from '../runtime/rpc.ts';
import { indexFileId } from '../store/files.ts';

export const REPAIRED =
  'The index was damaged, and has been made again from your files. No note or mark was lost.';

export interface RepairParts {
  dataDir: string;
  indexer(): Remote<Indexer>;
  /** Closes the searcher's connection: Windows cannot rename a file that is open. */
  closeSearcher(): Promise<unknown>;
  onRepaired(): void;
}

/** Damage can surface as any error of SQLite's. An error of Dowser's own says nothing about the file. */
function isFromSqlite(error: unknown): boolean {
  const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
  return [code, cause?.code].some((each) => /^SQLITE_(?!BUSY|READONLY|CANTOPEN|FULL)/.test(String(each)));
}

export class Repair {
  private readonly parts: RepairParts;

  constructor(parts: RepairParts) {
    this.parts = parts;
  }

  /** If the index proves damaged, sets it aside, has `refill` start on a new one, and tries once more. */
  async retrying<T>(work: () => Promise<T>, refill: () => unknown): Promise<T> {
    const { dataDir, indexer, closeSearcher, onRepaired } = this.parts;
    const fileId = indexFileId(dataDir);
    try {
      return await work();
    } catch (error) {
      const { code } = toErrorData(error);
      if (code !== 'index-corrupt' && !(code === 'failed' && isFromSqlite(error))) throw error;
      const wasReplaced = fileId !== null && indexFileId(dataDir) !== fileId;
      if (!wasReplaced && code === 'failed' && !(await indexer().isDamaged())) throw error;
      await closeSearcher();
      if (await indexer().discard(fileId)) onRepaired();
      await refill();
      return work();
    }
  }
}
