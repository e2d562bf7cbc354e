import { readFile, stat } from 'node:fs/promises';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import type { NoteAddress } from '../contract/note.ts';
import { isPlaceholder } from '../platform/cloud-files.ts';
import { fileInside } from './note-files.ts';

/** Whether only the file's name is on this computer, so that reading it would download it. */
export async function isInCloud(file: string): Promise<boolean> {
  return isPlaceholder(await stat(file));
}

/** The real path of a file in the folders, if it can be read without being downloaded. */
export async function localFile(engine: EngineApi, path: string): Promise<string> {
  const file = await fileInside((await engine.settings()).folders, path);
  if (file && !(await isInCloud(file))) return file;
  throw new DowserError('not-found', 'That file is not on this computer just now.');
}

/** The content of an indexed note, whether it is a file or lies inside one. Null if it has more than `most` bytes. */
export async function noteBytes(
  engine: EngineApi,
  { path, part }: NoteAddress,
  most: number,
): Promise<Uint8Array | null> {
  const file = await localFile(engine, path);
  if (part === null) return (await stat(file)).size > most ? null : readFile(file);
  const { bytes } = await engine.readPart(path, part);
  return bytes.length > most ? null : bytes;
}
