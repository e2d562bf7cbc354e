import { statSync } from 'node:fs';
import Database from 'better-sqlite3';
import type * as SqliteVec from 'sqlite-vec';
import { toErrorData } from '../contract/errors.ts';
import { loadPackage } from '../runtime/packages.ts';
import { ensurePrivateFile, ensurePrivateFolder, indexFileId, indexPath } from './files.ts';
import { migrate, MIGRATIONS } from './migrations.ts';
import { SCHEMA } from './schema.ts';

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

/** One connection to the index. The other files of this folder hold the statements that run on it. */
export class Connection {
  readonly dataDir: string;
  private readonly db: Database.Database;
  private readonly fileId: number | null;
  private readonly statements = new Map<string, Database.Statement>();
  /** Set for a connection that maps the file into memory. */
  private mappedBytes: number | undefined;
  private vectorProblem: string | null | undefined;

  /** `fileId` is taken before opening, or a file that arrives meanwhile would pass for the one that is open. */
  private constructor(dataDir: string, fileId: number | null, db: Database.Database) {
    this.dataDir = dataDir;
    this.db = db;
    this.fileId = fileId;
  }

  /** Creates the index if there is none, and migrates an older one. */
  static forWriting(dataDir: string, migrations = MIGRATIONS): Connection {
    ensurePrivateFolder(dataDir);
    ensurePrivateFile(indexPath(dataDir));
    return Connection.open(dataDir, (db) => {
      db.exec('PRAGMA secure_delete = ON');
      migrate(db, migrations);
      db.exec(`PRAGMA synchronous = NORMAL; PRAGMA cache_size = -12000; PRAGMA wal_autocheckpoint = 1000;
        PRAGMA journal_size_limit = 8388608`);
    });
  }

  /** With no index yet, reads an empty one in memory, so that a search creates nothing. */
  static forReading(dataDir: string): Connection {
    if (indexFileId(dataDir) === null) {
      return new Connection(dataDir, null, new Database(':memory:').exec(SCHEMA));
    }
    try {
      const connection = Connection.open(dataDir, (db) => {
        migrate(db);
        db.exec('PRAGMA query_only = ON; PRAGMA mmap_size = 335544320');
      });
      connection.mappedBytes = statSync(indexPath(dataDir), { throwIfNoEntry: false })?.size ?? 0;
      return connection;
    } catch (error) {
      if (toErrorData(error).code !== 'disk-full') throw error;
      return Connection.forOneRead(dataDir);
    }
  }

  /**
   * On a full disk SQLite cannot make the file through which connections share the index. It needs none
   * when it has the index to itself, so this connection locks others out, and closes after the current call.
   */
  private static forOneRead(dataDir: string): Connection {
    const connection = Connection.open(dataDir, (db) => {
      db.exec('PRAGMA locking_mode = EXCLUSIVE');
      migrate(db);
    });
    queueMicrotask(() => connection.close());
    return connection;
  }

  private static open(dataDir: string, prepare: (db: Database.Database) => void): Connection {
    const fileId = indexFileId(dataDir);
    const db = new Database(indexPath(dataDir), { timeout: BUSY_TIMEOUT_MS });
    try {
      prepare(db);
    } catch (error) {
      db.close();
      throw error;
    }
    return new Connection(dataDir, fileId, db);
  }

  /** False once the file has been set aside, deleted or first created. */
  isCurrent(): boolean {
    const stats = statSync(indexPath(this.dataDir), { throwIfNoEntry: false });
    if (!this.db.open || (stats?.ino ?? null) !== this.fileId) return false;
    if (!stats || this.mappedBytes === undefined) return true;
    // Reading a mapped page past the end of a file that was cut short would kill the process.
    if (stats.size < this.mappedBytes) return false;
    this.mappedBytes = stats.size;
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
    db = new Database(indexPath(dataDir), { timeout: BUSY_TIMEOUT_MS, fileMustExist: true });
    return db.pragma('quick_check(1)', { simple: true }) !== 'ok';
  } catch (error) {
    return toErrorData(error).code === 'index-corrupt';
  } finally {
    db?.close();
  }
}
