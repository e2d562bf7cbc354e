import { SECRETS_REASON } from '../contract/secrets.ts';
import { UnreadableFile } from './note.ts';

export function tooLarge(subject: string, limitBytes: number): UnreadableFile {
  return new UnreadableFile(`${subject} is too large: the limit is ${limitBytes / 2 ** 20} MB.`);
}

export function needsPassword(): UnreadableFile {
  return new UnreadableFile('The file is protected by a password. Save a copy without one to search it.');
}

export function secretsRefusal(): UnreadableFile {
  return new UnreadableFile(SECRETS_REASON);
}

export function tooManyParts(limit: number): UnreadableFile {
  return new UnreadableFile(`The file has too many parts: the limit is ${limit.toLocaleString('en')}.`);
}

export function expandsTooFar(ratio: number): UnreadableFile {
  return new UnreadableFile(`The file expands to over ${ratio} times its size, as no real document does.`);
}
