import { LIMITS } from '../../contract/limits.ts';
import type { UnreadableFile } from '../note.ts';
import { tooLarge } from '../reasons.ts';
import type { Content } from './content.ts';

/** How much `isStart` is shown of what follows a marker. */
const LOOKAHEAD = 1024;

export interface Piece {
  /** Only the start, of a piece that is refused. */
  bytes: Buffer;
  refusal?: UnreadableFile;
}

class PieceBuilder {
  #chunks: Buffer[] = [];
  #size = 0;

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    this.#chunks.push(chunk);
    if (this.#size > LIMITS.partBytes) this.#chunks.length = Math.min(this.#chunks.length, 2);
  }

  take(): Piece {
    const bytes = this.#chunks.length === 1 ? this.#chunks[0] : Buffer.concat(this.#chunks);
    const refusal = this.#size > LIMITS.partBytes ? tooLarge('It', LIMITS.partBytes) : undefined;
    this.#chunks = [];
    this.#size = 0;
    return { bytes, refusal };
  }
}

/** Cuts a stream before each marker that `isStart` accepts, holding one piece in memory at a time. */
export async function* piecesOf(
  content: Content,
  marker: string,
  isStart: (ahead: string) => boolean,
): AsyncGenerator<Piece> {
  const piece = new PieceBuilder();
  let unsearched: Buffer = Buffer.alloc(0);

  function* cut(window: Buffer, end: number): Generator<Piece> {
    let start = 0;
    for (let at = window.indexOf(marker); at >= 0 && at < end; at = window.indexOf(marker, at + 1)) {
      if (!isStart(window.toString('latin1', at, at + LOOKAHEAD))) continue;
      piece.add(window.subarray(start, at));
      yield piece.take();
      start = at;
    }
    piece.add(window.subarray(start, end));
    unsearched = window.subarray(end);
  }

  for await (const chunk of content.chunks()) {
    const window = Buffer.concat([unsearched, chunk]);
    yield* cut(window, Math.max(0, window.length - LOOKAHEAD));
  }
  yield* cut(unsearched, unsearched.length);
  yield piece.take();
}
