import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LIMITS } from '../../contract/limits.ts';
import { type Content, inMemory, rangeOf, type ReadAt } from '../containers/content.ts';
import { BOMB, expansionLimit, isBomb } from '../containers/expansion.ts';
import type { Item, Opened, Part } from '../containers/part.ts';
import { entryPath, isEntryLeftOut } from '../conventions.ts';
import { bearInfo } from '../exports/bundle-info.ts';
import { formatOf, type ReadSettings } from '../formats.ts';
import { UnreadableFile } from '../note.ts';
import { expandsTooFar, needsPassword, tooLarge, tooManyParts } from '../reasons.ts';

const STORED = 0;
/** An entry up to this size is expanded in one call, which is several times quicker than a stream. */
const SMALL_BYTES = 2 ** 20;

class Source extends yauzl.RandomAccessReader {
  readonly readAt: ReadAt;

  constructor(readAt: ReadAt) {
    super();
    this.readAt = readAt;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(rangeOf(this.readAt, start, end - start).chunks(), { objectMode: false });
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    Promise.try(() => this.readAt(position, length).copy(target, offset)).then(
      (count) => done(null, count),
      done,
    );
  }
}

function refusalOf(entry: Entry): UnreadableFile | undefined {
  if (entry.isEncrypted()) return needsPassword();
  if (!entry.canDecodeFileData()) {
    return new UnreadableFile('The file is compressed by a method that is not read. Unpack it to search it.');
  }
  return isBomb(entry.uncompressedSize, entry.compressedSize) ? expandsTooFar(BOMB.ratio) : undefined;
}

function contentOf(zip: ZipFile, source: Source, entry: Entry): Content {
  let expanded: Promise<Buffer> | undefined;
  async function expand(): Promise<Buffer> {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = source.readAt(fileDataStart, entry.compressedSize);
    const maxOutputLength = Math.max(1, entry.uncompressedSize);
    const bytes = entry.compressionMethod === STORED ? stored : inflateRawSync(stored, { maxOutputLength });
    if (crc32(bytes) !== entry.crc32) throw new Error('The checksum is wrong');
    return bytes;
  }
  const bytes = (): Promise<Buffer> => (expanded ??= expand());
  return {
    size: entry.uncompressedSize,
    bytes,
    async *chunks() {
      if (entry.uncompressedSize <= SMALL_BYTES) yield await bytes();
      else yield* await zip.openReadStreamPromise(entry);
    },
  };
}

async function* partsOf(
  zip: ZipFile,
  source: Source,
  entries: [string, Entry][],
  isRead: (path: string) => boolean,
): AsyncGenerator<Part> {
  const byPath = new Map(entries);
  const folders = new Set<string>();
  for (const [path] of entries) {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1))
      folders.add(path.slice(0, end));
  }
  for (const [path, entry] of entries) {
    const neighbour = (name: string): Entry | undefined => byPath.get(posix.join(posix.dirname(path), name));
    const content = contentOf(zip, source, entry);
    // A large archive that lies uncompressed in this one is read where it is.
    if (entry.compressionMethod === STORED && entry.uncompressedSize > SMALL_BYTES) {
      const header = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(() => null);
      if (header) content.readAt = rangeOf(source.readAt, header.fileDataStart, entry.compressedSize).readAt;
    }
    yield {
      // What a file holds would share its addresses with a folder of the same name.
      key: folders.has(path) ? `${path}~file` : path,
      name: posix.basename(path),
      path,
      content,
      // A TextBundle's note has its date and its place in the trash from info.json.
      fingerprint: [entry.crc32, entry.uncompressedSize, neighbour('info.json')?.crc32].join(),
      // A program that records no time writes 1980.
      modified: entry.lastModFileDate >> 9 > 0 ? entry.getLastModDate().getTime() : undefined,
      refusal: isRead(path) ? refusalOf(entry) : undefined,
      beside(name) {
        const found = neighbour(name);
        return found && !refusalOf(found) ? contentOf(zip, source, found) : undefined;
      },
    };
  }
}

/** A TextBundle's info.json is read with its note, and a note in Bear's trash takes its attached files with it. */
async function* withoutBundleExtras(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  for await (const part of parts) {
    if (part.path.endsWith('.textbundle/info.json')) continue;
    const info = part.path.includes('.textbundle/assets/') ? part.beside?.('../info.json') : undefined;
    if (!(await bearInfo(info).catch(() => undefined))?.trashed) yield part;
  }
}

export async function open({ content }: Item, { textExtensions }: ReadSettings): Promise<Opened> {
  if (!content.readAt && content.size > LIMITS.fileBytes)
    throw tooLarge('An archive inside another', LIMITS.fileBytes);
  const source = new Source(content.readAt ?? inMemory(await content.bytes()).readAt);
  // With its own decoding of names, the library gives up on the archive at the first odd one.
  const options = { decodeStrings: false, autoClose: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(source, content.size, options);
  if (zip.entryCount > LIMITS.entriesPerArchive) throw tooManyParts(LIMITS.entriesPerArchive);

  const isRead = (path: string): boolean => formatOf(path, textExtensions) !== undefined;
  const entries: [string, Entry][] = [];
  let expandedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    const stored = storedName(entry);
    const path = entryPath(stored);
    if (path === '' || stored.endsWith('/') || isEntryLeftOut(path)) continue;
    entries.push([path, entry]);
    if (isRead(path) && !refusalOf(entry)) expandedBytes += entry.uncompressedSize;
  }
  if (expandedBytes > expansionLimit(content.size)) throw expandsTooFar(LIMITS.expansion);
  return { note: null, parts: withoutBundleExtras(partsOf(zip, source, entries, isRead)) };
}

const UTF8_FLAG = 0x800;

function storedName({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  // macOS and Linux write names in UTF-8 without saying so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}
