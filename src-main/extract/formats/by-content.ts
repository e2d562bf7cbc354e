import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '../../contract/limits.ts';
import { headOf } from '../containers/content.ts';
import type { Item, Opened } from '../containers/part.ts';
import { jsonExportReader } from '../exports/json.ts';
import { extensionOf, type ReadSettings } from '../formats.ts';
import { isMessageFile, startsMailbox } from '../mail/signs.ts';
import { secretsRefusal, tooLarge } from '../reasons.ts';
import { isPasswordExport } from '../secrets/password-exports.ts';
import { hasPrivateKey } from '../secrets/private-keys.ts';
import { openMessage } from './email.ts';
import * as mailbox from './mailbox.ts';
import * as plainText from './plain-text.ts';

const HEAD_BYTES = 64 * 1024;

/** For a name that says too little, such as `Inbox` or `export.json`. What is not recognised is known by name alone. */
export async function open(item: Item, { textExtensions, readSecrets }: ReadSettings): Promise<Opened> {
  const { path, content } = item;
  const head = legacyHookDecode(await headOf(content, HEAD_BYTES));
  const whole = (limit: number): Buffer | Promise<Buffer> => {
    if (content.size > limit) throw tooLarge('The file', limit);
    return content.bytes();
  };

  if (startsMailbox(head)) return mailbox.open(item);
  if (isMessageFile(head)) return { ...(await openMessage(await whole(LIMITS.partBytes))), isNameless: true };
  const extension = extensionOf(path);
  const readExport = extension === 'json' && jsonExportReader(head);
  if (readExport) return readExport(await whole(LIMITS.textBytes));

  const isSecret = isPasswordExport(head, extension) || hasPrivateKey(head);
  if (textExtensions.includes(extension) || (isSecret && readSecrets)) {
    return { note: await plainText.read(await whole(LIMITS.textBytes)) };
  }
  if (isSecret) throw secretsRefusal();
  return { note: null };
}
