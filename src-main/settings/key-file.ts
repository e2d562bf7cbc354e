// key.json says where the index's key is, and tells the right key from a wrong one. It holds no secret, and
// it moves with the data folder.
import { createHmac, randomBytes, scrypt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { DowserError } from '../contract/errors.ts';
import { KeyringError, keyringAddress, readSecret, saveSecret } from '../platform/keyring.ts';

const KEY_BYTES = 32;
const SCRYPT = { N: 2 ** 14, r: 8, p: 1 };

const RecordSchema = v.object({
  kind: v.picklist(['keyring', 'passphrase']),
  /** The keyring's name for the key, or the passphrase's salt. */
  id: v.string(),
  check: v.string(),
  /** Where the keyring was last reached. */
  bus: v.optional(v.string()),
});
export type KeyRecord = v.InferOutput<typeof RecordSchema>;

export const keyPath = (dataDir: string): string => join(dataDir, 'key.json');
const passphrase = (): string | undefined => process.env.DOWSER_KEY || undefined;

const IF_LOST =
  'If it is lost, "dowser rebuild" makes a new index from your files, and keeps your folders and marks.';
const locked = (message: string): DowserError =>
  new DowserError('locked', `The index is encrypted, and ${message}`);
const recordIsLost = (dataDir: string): DowserError =>
  locked(`${keyPath(dataDir)}, which says where its key is, is missing or damaged. Put it back. ${IF_LOST}`);

const checkOf = (key: Uint8Array): string => createHmac('sha256', key).update('dowser index').digest('hex');

function derive(text: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(text.normalize('NFC'), salt, KEY_BYTES, SCRYPT, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export function readKeyRecord(dataDir: string): KeyRecord {
  try {
    return v.parse(RecordSchema, JSON.parse(readFileSync(keyPath(dataDir), 'utf8')));
  } catch {
    throw recordIsLost(dataDir);
  }
}

export async function saveKeyRecord(dataDir: string, record: KeyRecord): Promise<void> {
  const { writeFile } = await import('atomically');
  await writeFile(keyPath(dataDir), `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
}

/** Fails with `locked`, saying what to do. The error's cause is a KeyringError if the key may well be there. */
export async function fetchKey({ kind, id, check, bus }: KeyRecord): Promise<Buffer> {
  if (kind === 'passphrase') {
    const text = passphrase();
    if (!text) throw locked(`needs its passphrase. Set DOWSER_KEY to it. ${IF_LOST}`);
    const key = await derive(text, id);
    if (checkOf(key) !== check)
      throw locked(`DOWSER_KEY is not its passphrase. Set the right one. ${IF_LOST}`);
    return key;
  }
  const secret = await readSecret(id, bus).catch((cause: KeyringError) => {
    const error = cause.isLocked
      ? locked('its key is in the keyring, which is locked. Unlock the keyring, and try again.')
      : locked(
          `its key is in the keyring, which cannot be reached (${cause.message}). Run Dowser in your desktop session. ${IF_LOST}`,
        );
    throw Object.assign(error, { cause });
  });
  const key = Buffer.from(secret ?? '', 'hex');
  if (checkOf(key) !== check) throw locked(`the keyring no longer holds its key. ${IF_LOST}`);
  return key;
}

/** From DOWSER_KEY if that is set, else random and kept in the keyring. Fails with a KeyringError. */
export async function makeKey(): Promise<{ key: Buffer; record: KeyRecord }> {
  const id = randomBytes(16).toString('hex');
  const text = passphrase();
  const key = text ? await derive(text, id) : randomBytes(KEY_BYTES);
  if (text) return { key, record: { kind: 'passphrase', id, check: checkOf(key) } };
  await saveSecret(id, key.toString('hex'));
  // A keyring that takes a key and cannot give it back would lock the user out.
  if ((await readSecret(id)) !== key.toString('hex'))
    throw new KeyringError('it does not keep what it is given');
  return { key, record: { kind: 'keyring', id, check: checkOf(key), bus: keyringAddress() } };
}
