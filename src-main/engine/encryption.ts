import { statSync } from 'node:fs';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { KeyringError, keyringAddress } from '../platform/keyring.ts';
import { fetchKey, keyPath, makeKey, readKeyRecord, saveKeyRecord } from '../settings/key-file.ts';
import { hasSearches, sealed } from '../settings/sealed-searches.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { deleteIndexSetAside, ensurePrivateFolder, indexFileId, setIndexAside } from '../store/files.ts';
import { type Release, tryLock, withLock } from '../store/lock.ts';

/** A locked keyring asks for its password each time, so the background does not ask again at once. */
const REFUSAL_STANDS_MS = 60_000;

export interface EncryptionParts {
  settings: SettingsFile;
  /** Gives the key to all that open the index. */
  onKey(key: Uint8Array | null): Promise<unknown>;
  /** Whether the index is encrypted. It fails with `locked` for one that is, and has no key. */
  isEncrypted(): Promise<boolean>;
  closeConnections(): Promise<unknown>;
  encryptIndex(): Promise<void>;
}

/** Gets the index's key before anything opens the index, and encrypts an index that has none yet. */
export class Encryption {
  key: Uint8Array | null = null;
  whyNot = 'It is encrypted when Dowser next indexes, if there is a keyring or DOWSER_KEY is set.';
  private readonly parts: EncryptionParts;
  private readonly dataDir: string;
  private unlocking: { stamp: string; done: Promise<void>; until: number } | undefined;
  private encrypting: Promise<void> | undefined;
  private releaseClaim: Release | null = null;

  constructor(parts: EncryptionParts) {
    this.parts = parts;
    this.dataDir = parts.settings.dataDir;
  }

  /** Fails with `locked`. It costs nothing once the key is at hand, or while there is none. */
  unlock(): Promise<void> {
    const stats = statSync(keyPath(this.dataDir), { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino} ${stats.ctimeMs}` : '';
    if (this.unlocking?.stamp !== stamp || Date.now() > this.unlocking.until) {
      const unlocking = (this.unlocking = { stamp, done: this.fetch(stamp !== ''), until: Infinity });
      unlocking.done.catch(() => (unlocking.until = Date.now() + REFUSAL_STANDS_MS));
    }
    return this.unlocking.done;
  }

  /** The user has asked, and may have unlocked the keyring since. */
  tryAgain(): void {
    if (this.unlocking?.until !== Infinity) this.unlocking = undefined;
  }

  /** As a new engine would, it looks for a key again if it has none. */
  startAfresh(): void {
    this.tryAgain();
    if (this.key === null) this.encrypting = undefined;
  }

  /** Call it before writing. Once for each engine, it looks for a way to encrypt, and takes it. */
  async ensure(): Promise<void> {
    await this.unlock();
    await (this.encrypting ??= this.encrypt().catch((error: unknown) => {
      this.encrypting = undefined;
      throw error;
    }));
  }

  /** An engine that keeps running shows other processes that the key is not lost. */
  claimKey(): void {
    try {
      if (this.key) this.releaseClaim ??= tryLock(this.dataDir, 'unlocked');
    } catch {
      // The folder is gone, full or read-only, which indexing reports.
    }
  }

  dropClaim(): void {
    this.releaseClaim?.();
    this.releaseClaim = null;
  }

  /** Gives up an index whose key is lost, if there is a new key to put in its place. */
  async startOver(error: DowserError): Promise<void> {
    if (error.cause instanceof KeyringError && error.cause.isLocked) throw error;
    this.dropClaim();
    const release = tryLock(this.dataDir, 'unlocked');
    if (!release) {
      throw new DowserError(
        'locked',
        'The index cannot be unlocked here, but the app or an MCP server has it open, so its key is not lost. Check DOWSER_KEY and the keyring. To start over with a new key, quit that first.',
      );
    }
    release();
    const { key, record } = await makeKey().catch((cause: KeyringError) => {
      throw new DowserError(
        'locked',
        `The index is encrypted, its key cannot be had, and there is no keyring for a new one (${cause.message}). Set DOWSER_KEY to the old passphrase, or to a new one and rebuild.`,
      );
    });
    await withLock(this.dataDir, 'key', async () => {
      await this.parts.closeConnections();
      setIndexAside(this.dataDir);
      deleteIndexSetAside(this.dataDir);
      await saveKeyRecord(this.dataDir, record);
    });
    await this.use(key);
  }

  private async use(key: Uint8Array | null): Promise<void> {
    if (key === null && this.key === null) return;
    this.key = key;
    await this.parts.onKey(key);
  }

  private async fetch(hasRecord: boolean): Promise<void> {
    // A key that is known goes on serving the index that it belongs to.
    if (!hasRecord) return this.use(indexFileId(this.dataDir) === null ? null : this.key);
    const record = readKeyRecord(this.dataDir);
    await this.use(await fetchKey(record));
    const bus = keyringAddress();
    // For a process that is started without the session's environment.
    if (record.kind === 'keyring' && bus !== record.bus)
      await saveKeyRecord(this.dataDir, { ...record, bus }).catch(() => {});
  }

  private async encrypt(): Promise<void> {
    const { settings, isEncrypted, closeConnections, encryptIndex } = this.parts;
    if (!(await isEncrypted())) {
      ensurePrivateFolder(this.dataDir);
      await withLock(this.dataDir, 'key', async () => {
        // Another process may have been first.
        await this.unlock();
        if (!this.key && !(await this.obtainKey())) return;
        if (await isEncrypted()) return;
        await closeConnections();
        await encryptIndex().catch((error: unknown) => {
          this.whyNot = `Encrypting it failed, and is tried again at the next start. ${toErrorData(error).message}`;
        });
      });
    }
    const { key } = this;
    if (key && hasSearches(settings.read())) await settings.update((current) => sealed(current, key));
  }

  private async obtainKey(): Promise<boolean> {
    try {
      const { key, record } = await makeKey();
      await saveKeyRecord(this.dataDir, record);
      await this.use(key);
      return true;
    } catch (error) {
      if (!(error instanceof KeyringError)) throw error;
      if (error.isLocked && indexFileId(this.dataDir) === null) {
        throw new DowserError(
          'locked',
          'The keyring is locked, so the index cannot be given a key. Unlock it, or set DOWSER_KEY to a passphrase.',
        );
      }
      this.whyNot = error.isLocked
        ? 'The keyring is locked. Unlock it, and index again.'
        : `There is no keyring to keep a key in (${error.message}). Set DOWSER_KEY to a passphrase to encrypt it.`;
      return false;
    }
  }
}
