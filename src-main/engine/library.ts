import { statSync } from 'node:fs';
import * as v from 'valibot';
import { DowserError } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';
import { ImportanceSchema, type Settings } from '../contract/settings.ts';
import { Text, validate } from '../contract/validate.ts';
import { foldersHolding, realPath } from '../runtime/paths.ts';
import { markKey } from '../settings/importance.ts';
import { withoutFolder } from '../settings/relocation.ts';

/** A checked change to the user's folders or marks, to be applied to the settings as they are then. */
type Change = (settings: Settings) => Partial<Settings>;

const PathText = v.pipe(
  Text,
  v.nonEmpty('must not be empty'),
  v.excludes('\0', 'must not hold a NUL character'),
);

export function readPath(input: unknown): string {
  return realPath(validate(PathText, input, 'the path'));
}

export function readAddress(path: unknown, part: unknown = null): NoteAddress {
  return { path: readPath(path), part: validate(v.nullable(PathText), part, 'part') };
}

export function readPathList(input: unknown, subject: string): string[] {
  return validate(v.array(v.unknown(), 'must be a list'), input, subject).map(readPath);
}

export function addingFolders(added: readonly string[]): Change {
  for (const path of added) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new DowserError('not-found', `${path} does not exist.`);
    if (!stats.isDirectory())
      throw new DowserError('invalid-request', `${path} is a file. Add the folder that holds it.`);
  }
  return ({ folders }) => ({ folders: [...new Set([...folders, ...added])] });
}

export function removingFolder(input: unknown): Change {
  const path = readPath(input);
  return (settings) => {
    const folders = settings.folders.filter((folder) => folder !== path && folder !== input);
    if (folders.length === settings.folders.length) {
      const [outer] = foldersHolding(folders, path);
      const hint = outer ? ` It lies in ${outer}; to leave it out, add an ignore pattern.` : '';
      throw new DowserError('not-found', `${path} is not one of the added folders.${hint}`);
    }
    // Past searches may quote the folder's text.
    return { ...withoutFolder(settings, path, folders), folders, recentSearches: [] };
  };
}

export function marking(address: NoteAddress, mark: unknown): Change {
  const { path } = address;
  const key = markKey(address);
  const importance = validate(v.nullable(ImportanceSchema), mark, 'importance');
  return ({ folders, marks }) => {
    const others = Object.fromEntries(Object.entries(marks).filter(([marked]) => marked !== key));
    if (importance === null) return { marks: others };
    if (foldersHolding(folders, path).length === 0 || !statSync(path, { throwIfNoEntry: false })) {
      throw new DowserError('not-found', `${path} is not a note or a folder in the added folders.`);
    }
    return { marks: { ...others, [key]: importance } };
  };
}
