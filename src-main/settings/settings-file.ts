import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../contract/settings.ts';
import { validate } from '../contract/validate.ts';
import { ensurePrivateFolder } from '../store/files.ts';
import { withLock } from '../store/lock.ts';

const FORMAT_VERSION = 2;
export const SETTINGS_FILE = 'settings.json';

/** The user's own data: folders, marks and preferences. It is kept apart from the index, which can be rebuilt. */
export class SettingsFile {
  readonly dataDir: string;
  private readonly path: string;
  private stamp = '';
  private current = DEFAULT_SETTINGS;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.path = join(dataDir, SETTINGS_FILE);
  }

  /** What the file says now. The same object is returned until the file changes. */
  read(): Settings {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
    if (stamp !== this.stamp) {
      this.current = stats ? this.parse() : DEFAULT_SETTINGS;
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
      return next;
    });
  }

  /** A crash while saving leaves one, and it may name a folder that has been removed since. */
  private deleteUnfinishedCopies(): void {
    for (const name of readdirSync(this.dataDir)) {
      if (name.startsWith(`${SETTINGS_FILE}.tmp-`)) rmSync(join(this.dataDir, name), { force: true });
    }
  }

  private parse(): Settings {
    try {
      const stored = JSON.parse(new TextDecoder().decode(readFileSync(this.path))) as { version?: number };
      if ((stored.version ?? FORMAT_VERSION) <= FORMAT_VERSION) {
        return validate(SettingsSchema, { ...DEFAULT_SETTINGS, ...stored });
      }
    } catch (error) {
      const cause = toErrorData(error).message;
      throw new DowserError(
        'settings-unreadable',
        `${this.path} cannot be read: ${cause}. Mend it or delete it.`,
      );
    }
    throw new DowserError('newer-version', `${this.path} was written by a newer Dowser. Update Dowser.`);
  }
}
