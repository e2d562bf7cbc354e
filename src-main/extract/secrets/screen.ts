import { basename } from 'node:path';
import { extensionOf } from '../formats.ts';
import type { ExtractedNote } from '../note.ts';
import { secretsRefusal } from '../reasons.ts';
import { isPasswordExport } from './password-exports.ts';
import { hasPrivateKey, withoutPrivateKeys } from './private-keys.ts';
import { isRecoveryCodes } from './recovery-codes.ts';

/** Dashlane's export keeps these apart from the passwords, under columns that say nothing. */
const SECURE_NOTES = /^secure[-_ ]?notes\.csv$/i;
/** A key file has no more words than its comments. */
const WORDS_AROUND_A_KEY = 8;

/** Refuses a document that is made of secrets, and takes a private key out of one that is mostly something else. */
export function screenSecrets(note: ExtractedNote, path: string, type = extensionOf(path)): void {
  const name = basename(path);
  if (SECURE_NOTES.test(name) || isPasswordExport(note.text, type) || isRecoveryCodes(note.text, name)) {
    throw secretsRefusal();
  }
  if (!hasPrivateKey(note.text)) return;
  note.text = withoutPrivateKeys(note.text);
  if (note.text.trim().split(/\s+/, WORDS_AROUND_A_KEY).length < WORDS_AROUND_A_KEY) throw secretsRefusal();
  note.warnings.push('A private key in it was left out. To search that too: dowser config allow <file>');
}
