import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../contract/settings.ts';
import { validate } from '../contract/validate.ts';
import { ensurePrivateFolder } from '../store/files.ts';
import { withLock } from '../store/lock.ts';

const FORMAT_VERSION = 2;
export const SETTINGS_FILE = 'settings.json';
/** The last settings that could be read. They stand in when the file is gone. */
const COPY_FILE = 'settings.last-good.json';

/** The user's own data: folders, marks and preferences. It is kept apart from the index, which can be rebuilt. */
export class SettingsFile {
  readonly dataDir: string;
  private readonly path: string;
  private readonly copyPath: string;
  private stamp = '';
  private current = DEFAULT_SETTINGS;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.path = join(dataDir, SETTINGS_FILE);
    this.copyPath = join(dataDir, COPY_FILE);
  }

  get exists(): boolean {
    return existsSync(this.path) || existsSync(this.copyPath);
  }

  /** What the file says now. The same object is returned until the file changes. */
  read(): Settings {
    const path = existsSync(this.path) ? this.path : this.copyPath;
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
    if (stamp !== this.stamp) {
      this.current = stats ? this.parse(path) : DEFAULT_SETTINGS;
      this.stamp = stamp;
    }
    return this.current;
  }

  /** Changes the file atomically, and never over a change that another process is making. */
  async update(change: (settings: Settings) => Partial<Settings>): Promise<Settings> {
    const { writeFile } = await import('atomically');
    ensurePrivateFolder(this.dataDir);
    return withLock(this.dataDir, 'settings', async () => {
      this.stamp = 'unread';
      const settings = this.read();
      const next = validate(SettingsSchema, { ...settings, ...change(settings) });
      const json = JSON.stringify({ version: FORMAT_VERSION, ...next }, null, 2);
      this.deleteUnfinishedCopies();
      await writeFile(this.path, `${json}\n`, { mode: 0o600 }).catch((error: unknown) => {
        const { code, message } = toErrorData(error);
        throw new DowserError(code, `The settings were not saved. ${message}`);
      });
      this.stamp = 'unread';
      this.keepCopy();
      return next;
    });
  }

  /** Call it after a `read` that succeeded. */
  keepCopy(): void {
    const textOf = (path: string): string | null => (existsSync(path) ? readFileSync(path, 'utf8') : null);
    const text = textOf(this.path);
    if (text === null || text === textOf(this.copyPath)) return;
    try {
      writeFileSync(this.copyPath, text, { mode: 0o600 });
    } catch {
      // An older copy may name a folder that has been removed since.
      rmSync(this.copyPath, { force: true });
    }
  }

  /** A crash while saving leaves one, and it may name a folder that has been removed since. */
  private deleteUnfinishedCopies(): void {
    for (const name of readdirSync(this.dataDir)) {
      if (name.startsWith(`${SETTINGS_FILE}.tmp-`)) rmSync(join(this.dataDir, name), { force: true });
    }
  }

  private parse(path: string): Settings {
    try {
      const stored = JSON.parse(new TextDecoder().decode(readFileSync(path))) as { version?: number };
      if ((stored.version ?? FORMAT_VERSION) <= FORMAT_VERSION) {
        return validate(SettingsSchema, { ...DEFAULT_SETTINGS, ...stored });
      }
    } catch (error) {
      const cause = toErrorData(error).message;
      throw new DowserError(
        'settings-unreadable',
        `${path} cannot be read: ${cause}. Mend it, or delete it${path === this.path && existsSync(this.copyPath) ? ' to go back to the last good copy' : ''}.`,
      );
    }
    throw new DowserError('newer-version', `${path} was written by a newer Dowser. Update Dowser.`);
  }
}
