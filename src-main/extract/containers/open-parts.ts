import { statSync } from 'node:fs';
import { DowserError } from '../../contract/errors.ts';
import { LIMITS } from '../../contract/limits.ts';
import type { PartContent } from '../../contract/note.ts';
import { shownName } from '../exports/names.ts';
import { asRefusal, openItem } from '../extract.ts';
import { extensionOf, formatOf } from '../formats.ts';
import { UnreadableFile } from '../note.ts';
import { tooLarge } from '../reasons.ts';
import { onDisk } from './content.ts';
import { addressed, type Item, type Opened, type Part } from './part.ts';

export interface OpenedPart extends PartContent {
  part: string;
}

/** Nothing is stored here, and what a person asks to open is theirs to see. */
const SETTINGS = { textExtensions: [], readSecrets: true };

async function tryToOpen(item: Item): Promise<Opened> {
  return openItem(item, SETTINGS).catch((error: unknown) => {
    if (error instanceof UnreadableFile) return { note: null };
    throw error;
  });
}

async function asFile(part: Part): Promise<PartContent> {
  if (part.refusal) throw part.refusal;
  if (part.content.size > LIMITS.fileBytes) throw tooLarge('The file', LIMITS.fileBytes);
  // Only its reader knows its title, or a better form to open it in.
  const needsReader = part.name === null || formatOf(part.path)?.kind === 'container';
  const opened = needsReader ? await tryToOpen(part) : undefined;
  if (opened?.asFile) return opened.asFile();
  const type = opened?.type ?? extensionOf(part.path);
  const ownName = opened?.isNameless ? null : part.name && shownName(part.name, part.path);
  const name = ownName ?? opened?.note?.title ?? 'Untitled';
  const hasExtension = type === '' || (ownName !== null && extensionOf(ownName) === type);
  return { name: hasExtension ? name : `${name}.${type}`, bytes: await part.content.bytes() };
}

/** The addresses that are still to be found, and those of the containers on the way to them. */
class Wanted {
  readonly parts: Set<string>;
  readonly containers = new Set<string>();

  constructor(parts: readonly string[]) {
    this.parts = new Set(parts);
    for (const part of parts) {
      for (let end = part.indexOf('/'); end > 0; end = part.indexOf('/', end + 1))
        this.containers.add(part.slice(0, end));
    }
  }
}

type Finding = OpenedPart | { part: string; refusal: UnreadableFile };

async function* find(item: Item, address: string | null, wanted: Wanted): AsyncGenerator<Finding> {
  const opened = await tryToOpen(item);
  try {
    for await (const [part, inner] of addressed(opened, address)) {
      if (wanted.parts.delete(part)) {
        yield await asFile(inner).then(
          (file) => ({ part, ...file }),
          (cause: unknown) => ({ part, refusal: asRefusal(cause, inner.path) }),
        );
      }
      if (wanted.containers.has(part)) yield* find(inner, part, wanted);
      if (wanted.parts.size === 0) return;
    }
  } catch (cause) {
    // Damage ends the search of this container alone.
    asRefusal(cause, item.path);
  }
}

async function* findInFile(path: string, parts: readonly string[]): AsyncGenerator<Finding> {
  const content = onDisk(path, statSync(path).size);
  try {
    yield* find({ path, content }, null, new Wanted(parts));
  } finally {
    content.close();
  }
}

/** Several parts in one pass, in the file's order. One that is gone or cannot be unpacked is left out. */
export async function* openParts(path: string, parts: readonly string[]): AsyncGenerator<OpenedPart> {
  for await (const found of findInFile(path, parts)) if ('bytes' in found) yield found;
}

/** A part as a file of its own, which a default app can open. */
export async function openPart(path: string, part: string): Promise<PartContent> {
  for await (const found of findInFile(path, [part])) {
    if ('refusal' in found) throw new DowserError('failed', found.refusal.message);
    return { name: found.name, bytes: found.bytes };
  }
  throw new DowserError('not-found', `${path} has no part ${part}.`);
}
