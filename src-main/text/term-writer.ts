const CHUNK_BYTES = { first: 2 ** 12, largest: 2 ** 18 };

/** Joins terms with spaces. What it gives lies outside the heap, and crosses to another thread in one copy. */
export class TermWriter {
  private bytes = Buffer.alloc(CHUNK_BYTES.first);
  private view = new DataView(this.bytes.buffer);
  private start = 0;
  private end = 0;

  add(term: string): void {
    this.write(term);
    this.bytes[this.end++] = 32;
  }

  /** Adds no space, but leaves room for one. */
  write(term: string): void {
    this.reserve(3 * term.length + 1);
    const { bytes } = this;
    let at = this.end;
    for (let i = 0; i < term.length; i++) {
      const code = term.charCodeAt(i);
      if (code > 127) {
        at = this.end + bytes.write(term, this.end);
        break;
      }
      bytes[at++] = code;
    }
    this.end = at;
  }

  /** Adds bytes as they are. It reads up to seven past their end. */
  copy(source: DataView, from: number, length: number): void {
    this.reserve(length + 8);
    const { view, end } = this;
    for (let i = 0; i < length; i += 8) {
      view.setInt32(end + i, source.getInt32(from + i, true), true);
      view.setInt32(end + i + 4, source.getInt32(from + i + 4, true), true);
    }
    this.end = end + length;
  }

  /** The terms since the last call. */
  take(): Uint8Array {
    const terms = new Uint8Array(this.view.buffer, this.start, this.end - this.start);
    this.start = this.end;
    return terms;
  }

  private reserve(length: number): void {
    if (this.end + length > this.bytes.length) this.startChunk(length);
  }

  private startChunk(length: number): void {
    const untaken = this.bytes.subarray(this.start, this.end);
    const usual = Math.min(CHUNK_BYTES.largest, 4 * this.bytes.length);
    this.bytes = Buffer.alloc(Math.max(usual, 2 * (untaken.length + length)));
    this.view = new DataView(this.bytes.buffer);
    this.start = 0;
    this.end = untaken.copy(this.bytes);
  }
}
