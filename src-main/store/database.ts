import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import type * as SqliteVec from 'sqlite-vec';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { loadPackage } from '../runtime/packages.ts';
import { applyKey, indexKey, looksEncrypted } from './cipher.ts';
import { ensurePrivateFile, ensurePrivateFolder, type FileId, indexFileId, indexPath } from './files.ts';
import { refillIfQuick } from './keyword-writes.ts';
import { migrate, MIGRATIONS } from './migrations.ts';
import { SCHEMA } from './schema.ts';

// The library's switch for file: names, by which a read-only folder is opened. It reads it once, when it loads.
process.env.SQLITE_USE_URI = '1';

/** Longer than any one write, the compaction of a very large index included. */
const BUSY_TIMEOUT_MS = 10 * 60_000;

export interface IndexState {
  revision: number;
  model: string | null;
  dimensions: number;
  vectorEpoch: number;
  lastVector: number;
  /** The model that is taking over, if one is. */
  nextModel: string | null;
  /** How many rows FTS5 counts, loose blocks included. */
  keywordRows: number;
}

interface OpenFile {
  db: Database.Database;
  isEncrypted: boolean;
}

const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

/** With the key if there is one. An index that is about to be encrypted has a key and is still plain. */
function openFile(
  dataDir: string,
  prepare: (db: Database.Database) => void,
  name = indexPath(dataDir),
): OpenFile {
  const attempt = (key?: Uint8Array): OpenFile => {
    const db = new Database(name, { timeout: BUSY_TIMEOUT_MS });
    try {
      if (key) applyKey(db, key);
      prepare(db);
      return { db, isEncrypted: key !== undefined };
    } catch (error) {
      db.close();
      throw error;
    }
  };
  const key = indexKey(dataDir);
  try {
    return attempt(key);
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_NOTADB') throw error;
    if (key) return attempt();
    if (!looksEncrypted(indexPath(dataDir))) throw error;
    throw new DowserError(
      'locked',
      'The index is encrypted, and key.json, which says where its key is, is missing from the data folder. Put it back, or run "dowser rebuild".',
    );
  }
}

/** One connection to the index. The other files of this folder hold the statements that run on it. */
export class Connection {
  readonly dataDir: string;
  readonly isEncrypted: boolean;
  private readonly db: Database.Database;
  private readonly fileId: FileId;
  private readonly statements = new Map<string, Database.Statement>();
  private vectorProblem: string | null | undefined;

  /** `fileId` is taken before opening, or a file that arrives meanwhile would pass for the one that is open. */
  private constructor(dataDir: string, fileId: FileId, { db, isEncrypted }: OpenFile) {
    this.dataDir = dataDir;
    this.db = db;
    this.isEncrypted = isEncrypted;
    this.fileId = fileId;
  }

  /** Creates the index if there is none, and migrates an older one. */
  static forWriting(dataDir: string, migrations = MIGRATIONS): Connection {
    ensurePrivateFolder(dataDir);
    ensurePrivateFile(indexPath(dataDir));
    return Connection.open(dataDir, (db) => {
      migrate(db, migrations);
      db.exec(`PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -12000;
        PRAGMA wal_autocheckpoint = 1000; PRAGMA journal_size_limit = 8388608`);
    });
  }

  /**
   * With no index yet, reads an empty one in memory, so that a search creates nothing. The file is never mapped
   * into memory: Windows could then not shorten it, and what was erased would stay past its end.
   */
  static forReading(dataDir: string): Connection {
    if (indexFileId(dataDir) === null) {
      const db = new Database(':memory:').exec(SCHEMA);
      return new Connection(dataDir, null, { db, isEncrypted: indexKey(dataDir) !== undefined });
    }
    try {
      const connection = Connection.open(dataDir, (db) => {
        migrate(db);
        db.exec('PRAGMA secure_delete = ON; PRAGMA cache_size = -64000');
      });
      refillIfQuick(connection);
      connection.exec('PRAGMA query_only = ON');
      return connection;
    } catch (error) {
      const isFull = toErrorData(error).code === 'disk-full';
      if (!isFull && !/^SQLITE_(CANTOPEN|READONLY)/.test(codeOf(error))) throw error;
      return Connection.forOneRead(dataDir, isFull);
    }
  }

  /**
   * On a full disk, or in a read-only folder, SQLite cannot make the file through which connections share the
   * index. It needs none when it has the index to itself, or is told that nothing changes it. Neither can be
   * relied on for long, so this connection closes after the current call.
   */
  private static forOneRead(dataDir: string, canLock: boolean): Connection {
    const prepare = (db: Database.Database): void => {
      if (canLock) db.exec('PRAGMA locking_mode = EXCLUSIVE');
      migrate(db);
    };
    const unchanging = `${pathToFileURL(indexPath(dataDir))}?immutable=1`;
    const connection = Connection.open(dataDir, prepare, canLock ? undefined : unchanging);
    queueMicrotask(() => connection.close());
    return connection;
  }

  private static open(dataDir: string, prepare: (db: Database.Database) => void, name?: string): Connection {
    return new Connection(dataDir, indexFileId(dataDir), openFile(dataDir, prepare, name));
  }

  /** False once the file has been set aside, deleted or first created. */
  isCurrent(): boolean {
    const stats = statSync(indexPath(this.dataDir), { bigint: true, throwIfNoEntry: false });
    if (!this.db.open || (stats?.ino ?? null) !== this.fileId) return false;
    // SQLite would go on from its cache and its log.
    if (stats?.size === 0n)
      throw new DowserError('index-corrupt', 'The index is damaged (it has been emptied).');
    return true;
  }

  /** Loads sqlite-vec on first use. Returns why it cannot be had, or null. */
  whyNoVectors(): string | null {
    if (this.vectorProblem !== undefined) return this.vectorProblem;
    try {
      const { getLoadablePath } = loadPackage('sqlite-vec') as typeof SqliteVec;
      // The system's loader cannot look inside a packaged app's archive.
      this.db.loadExtension(getLoadablePath().replace(/\.asar(?=[\\/])/, '.asar.unpacked'));
      return (this.vectorProblem = null);
    } catch (error) {
      return (this.vectorProblem = `sqlite-vec cannot be loaded here: ${toErrorData(error).message}`);
    }
  }

  state(): IndexState {
    return this.row<IndexState>(`SELECT revision, model, dimensions, vector_epoch AS vectorEpoch,
      next_model AS nextModel, keyword_rows AS keywordRows,
      (SELECT ifnull(max(id), 0) FROM vectors) AS lastVector FROM state`)!;
  }

  /** Call it inside a write that changes what a search can see. */
  nextRevision(): number {
    return this.value<number>('UPDATE state SET revision = revision + 1 RETURNING revision')!;
  }

  run(sql: string, ...parameters: unknown[]): Database.RunResult {
    return this.statement(sql).run(...parameters);
  }

  row<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.statement(sql).get(...parameters) as Row | undefined;
  }

  rows<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.statement(sql).all(...parameters) as Row[];
  }

  tuples<Tuple extends unknown[]>(sql: string, ...parameters: unknown[]): Tuple[] {
    return this.statement(sql)
      .raw()
      .all(...parameters) as Tuple[];
  }

  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return this.statement(sql)
      .pluck()
      .get(...parameters) as Value | undefined;
  }

  values<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.statement(sql)
      .pluck()
      .all(...parameters) as Value[];
  }

  /** For one row of json_group_array() columns, which is far quicker to fetch than many rows. */
  columns<Columns extends unknown[][]>(sql: string, ...parameters: unknown[]): Columns {
    const [row] = this.tuples<string[]>(sql, ...parameters);
    return row.map((json) => JSON.parse(json) as unknown[]) as Columns;
  }

  exec(sql: string): void {
    this.db.exec(sql);
  }

  /** All that `work` reads is one state of the index. */
  snapshot<T>(work: () => T): T {
    return this.transaction('BEGIN', work);
  }

  write<T>(work: () => T): T {
    return this.transaction('BEGIN IMMEDIATE', work);
  }

  close(): void {
    this.db.close();
  }

  private transaction<T>(begin: string, work: () => T): T {
    this.run(begin);
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      if (this.db.inTransaction) this.run('ROLLBACK');
    }
  }

  private statement(sql: string): Database.Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }
}

/** Reads the whole index, through a connection that has none of it cached. */
export function isDamaged(dataDir: string): boolean {
  if (indexFileId(dataDir) === null) return false;
  let db: Database.Database | undefined;
  try {
    ({ db } = openFile(dataDir, (opened) => opened.pragma('user_version')));
    return db.pragma('quick_check(1)', { simple: true }) !== 'ok';
  } catch (error) {
    return toErrorData(error).code === 'index-corrupt';
  } finally {
    db?.close();
  }
}
