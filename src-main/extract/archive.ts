import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LIMITS } from '../contract/limits.ts';
import { BOMB, isBomb } from './containers/expansion.ts';
import { asBuffer } from './decode.ts';
import { UnreadableFile } from './note.ts';
import { signatureOf } from './office/signatures.ts';
import { expandsTooFar, needsPassword, tooLarge, tooManyParts } from './reasons.ts';
import { decodeXml } from './xml.ts';

const ENCRYPTED_STREAM = Buffer.from('EncryptedPackage', 'utf16le');

/** A zip file whose parts are expanded one at a time, within the limit for the whole. */
export class Archive {
  readonly #zip: ZipFile;
  readonly #entries: Map<string, Entry>;
  #expandedBytes = 0;

  private constructor(zip: ZipFile, entries: Map<string, Entry>) {
    this.#zip = zip;
    this.#entries = entries;
  }

  static async open(bytes: Uint8Array): Promise<Archive> {
    const file = asBuffer(bytes);
    // Office wraps an encrypted document in the container that its old formats used.
    if (signatureOf(file) === 'compound') {
      if (file.includes(ENCRYPTED_STREAM)) throw needsPassword();
      throw new UnreadableFile(
        'The file is in an Office format from before 2007. Give it the extension .doc, .xls or .ppt.',
      );
    }
    const zip = await yauzl.fromBufferPromise(file);
    if (zip.entryCount > LIMITS.entriesPerArchive) throw tooManyParts(LIMITS.entriesPerArchive);
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
    return new Archive(zip, entries);
  }

  /** Refuses the file before any of these parts is expanded, if together they would pass the limit. */
  checkSize(paths: string[]): void {
    let expanded = 0;
    let stored = 0;
    for (const path of paths) {
      const entry = this.#entries.get(path.toLowerCase());
      expanded += entry?.uncompressedSize ?? 0;
      stored += entry?.compressedSize ?? 0;
    }
    if (this.#expandedBytes + expanded > LIMITS.expandedBytes) {
      throw tooLarge('Once expanded, the file', LIMITS.expandedBytes);
    }
    if (isBomb(expanded, stored)) throw expandsTooFar(BOMB.ratio);
  }

  /** Empty when there is no such part. The unzipper stops a part that outgrows the size it declared. */
  async bytes(path: string): Promise<Buffer> {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) return Buffer.alloc(0);
    if (entry.isEncrypted()) throw needsPassword();
    this.checkSize([path]);
    this.#expandedBytes += entry.uncompressedSize;
    return buffer(await this.#zip.openReadStreamPromise(entry));
  }

  async optionalText(path: string): Promise<string> {
    return decodeXml(await this.bytes(path));
  }

  async text(path: string): Promise<string> {
    if (!this.#entries.has(path.toLowerCase())) throw new Error(`The archive has no part ${path}`);
    return this.optionalText(path);
  }
}

/** The path of the part that a link in the part at `from` leads to. */
export function resolvePart(from: string, link: string): string {
  const path = link.replace(/#.*/, '').replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  return posix.resolve('/', posix.dirname(from), path).slice(1);
}
