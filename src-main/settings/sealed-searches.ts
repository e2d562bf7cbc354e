// Past and saved searches may quote the notes, so they are kept under the index's key.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { Settings } from '../contract/settings.ts';

type Searches = Pick<Settings, 'recentSearches' | 'savedSearches'>;

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const NONE: Searches = { recentSearches: [], savedSearches: [] };

const ownKey = (key: Uint8Array): Uint8Array =>
  new Uint8Array(hkdfSync('sha256', key, '', 'dowser searches', 32));

export const hasSearches = ({ recentSearches, savedSearches }: Searches): boolean =>
  recentSearches.length + savedSearches.length > 0;

/** The settings as they are stored. */
export function sealed(settings: Settings, key: Uint8Array | null): Settings {
  if (!key) return settings;
  if (!hasSearches(settings)) return { ...settings, sealedSearches: null };
  const { recentSearches, savedSearches } = settings;
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, ownKey(key), nonce);
  const body = Buffer.concat([
    cipher.update(JSON.stringify({ recentSearches, savedSearches })),
    cipher.final(),
  ]);
  return {
    ...settings,
    ...NONE,
    sealedSearches: Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64'),
  };
}

/** The settings as they are used. Searches that were sealed with a lost key are lost with it. */
export function unsealed(settings: Settings, key: Uint8Array | null): Settings {
  if (!key || settings.sealedSearches === null) return settings;
  try {
    const bytes = Buffer.from(settings.sealedSearches, 'base64');
    const decipher = createDecipheriv(CIPHER, ownKey(key), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const json = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return { ...settings, ...(JSON.parse(json.toString()) as Searches), sealedSearches: null };
  } catch {
    return { ...settings, sealedSearches: null };
  }
}
