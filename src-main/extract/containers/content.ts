import { closeSync, openSync, type PathLike, readFileSync, readSync } from 'node:fs';
import { asBuffer } from '../decode.ts';

const CHUNK_BYTES = 256 * 1024;

export type ReadAt = (position: number, length: number) => Buffer;

/** The bytes of a file or of a part of one, which need not fit in memory. */
export interface Content {
  size: number;
  bytes(): Buffer | Promise<Buffer>;
  chunks(): Iterable<Buffer> | AsyncIterable<Buffer>;
  /** Absent where the bytes come only in order, as out of a decompressor. */
  readAt?: ReadAt;
}

export function seekable(size: number, readAt: ReadAt): Required<Content> {
  return {
    size,
    readAt,
    bytes: () => readAt(0, size),
    *chunks() {
      for (let position = 0; position < size; position += CHUNK_BYTES) yield readAt(position, CHUNK_BYTES);
    },
  };
}

export function rangeOf(readAt: ReadAt, start: number, size: number): Required<Content> {
  return seekable(size, (position, length) => readAt(start + position, Math.min(length, size - position)));
}

export function inMemory(data: Uint8Array | string): Required<Content> {
  const bytes = typeof data === 'string' ? Buffer.from(data) : asBuffer(data);
  return seekable(bytes.length, (position, length) => bytes.subarray(position, position + length));
}

/** The file is opened by the first read of a range, and stays open until `close`. */
export function onDisk(path: PathLike, size: number): Content & { close(): void } {
  let descriptor: number | undefined;
  let whole: Buffer | undefined;
  const content = seekable(size, (position, length) => {
    descriptor ??= openSync(path, 'r');
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - position)));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  });
  const close = (): void => {
    if (descriptor !== undefined) closeSync(descriptor);
  };
  return { ...content, bytes: () => (whole ??= readFileSync(path)), close };
}

export async function headOf(content: Content, length: number): Promise<Buffer> {
  if (content.readAt) return content.readAt(0, length);
  let head = Buffer.alloc(0);
  for await (const chunk of content.chunks()) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= length) break;
  }
  return head.subarray(0, length);
}
