import type { Word } from './analyser.ts';
import type { TermWriter } from './term-writer.ts';

/** Sets off the entries of the vocabulary that give a word's accents: `¨uber¨über`. */
export const ACCENTED = '¨';

const BUCKET_BITS = 19;
const RECORD_BYTES = 6 * 2 ** 20;
/** More than the record of any word needs. */
const LONGEST_RECORD = 4096;

// A record is these numbers and then three runs of UTF-8: the term, its parts' terms, and the words to count.
const HASH = 0;
const CHECK = 4;
const COUNT = 8;
const TERM_END = 12;
const FORMS_END = 14;
const WORDS_END = 16;
const KIND = 18;
const TEXT = 20;

/**
 * What the analyser has made of each spelling so far, and how often it has occurred. The records lie end to
 * end in order of first use, so those of common words stay in the processor's cache, as objects would not.
 */
export class Spellings {
  /** By hash: where a record starts, or 0. Under half are ever taken. */
  private readonly buckets = new Int32Array(2 ** BUCKET_BITS);
  private readonly bytes = Buffer.alloc(RECORD_BYTES);
  private readonly records = new DataView(this.bytes.buffer);
  private end = 4;
  private counted: number[] = [];

  get isFull(): boolean {
    return this.end + LONGEST_RECORD > RECORD_BYTES;
  }

  /** The spelling's record, or 0. */
  find(hash: number, check: number): number {
    return this.buckets[this.bucketOf(hash, check)];
  }

  /** `kind` is what a `LanguageTally` counts it as. */
  learn(hash: number, check: number, word: Word, kind: number): number {
    const { records, end: record } = this;
    const parts = word.parts?.map((part) => part.word) ?? [];
    records.setInt32(record + HASH, hash, true);
    records.setInt32(record + CHECK, check, true);
    records.setInt32(record + COUNT, 0, true);
    records.setUint16(record + KIND, kind, true);
    this.end += TEXT;
    if (word.term !== '') this.append(word.term);
    records.setUint16(record + TERM_END, this.end - record, true);
    for (const { term } of parts) this.append(term);
    records.setUint16(record + FORMS_END, this.end - record, true);
    // The others are what nobody would type or misspell.
    for (const { folded, unspaced } of [word, ...parts])
      if (!unspaced && folded.length > 1) this.append(folded);
    if (!word.unspaced && word.folded.length > 1 && word.spelling !== word.folded)
      this.append(ACCENTED + word.folded + ACCENTED + word.spelling);
    records.setUint16(record + WORDS_END, this.end - record, true);
    this.end = Math.max(record + 24, (this.end + 3) & ~3);
    return (this.buckets[this.bucketOf(hash, check)] = record);
  }

  kindOf(record: number): number {
    return this.records.getUint16(record + KIND, true);
  }

  /** Counts one occurrence, and writes its terms. */
  use(record: number, terms: TermWriter, forms: TermWriter): void {
    const { records } = this;
    const count = records.getInt32(record + COUNT, true);
    if (count === 0) this.counted.push(record);
    records.setInt32(record + COUNT, count + 1, true);
    const termEnd = records.getUint16(record + TERM_END, true);
    const formsEnd = records.getUint16(record + FORMS_END, true);
    terms.copy(records, record + TEXT, termEnd - TEXT);
    if (formsEnd > termEnd) forms.copy(records, record + termEnd, formsEnd - termEnd);
  }

  /** Writes the counts since the last call as members of a JSON object, each after a comma. */
  takeCounts(counts: TermWriter): void {
    const { records, bytes } = this;
    for (const record of this.counted.splice(0)) {
      const count = records.getInt32(record + COUNT, true);
      records.setInt32(record + COUNT, 0, true);
      const end = record + records.getUint16(record + WORDS_END, true);
      for (let from = record + records.getUint16(record + FORMS_END, true), at = from; at < end; at++) {
        if (bytes[at] !== 32) continue;
        counts.write(',"');
        counts.copy(records, from, at - from);
        counts.write('":');
        counts.write(String(count));
        from = at + 1;
      }
    }
  }

  /** Take the counts first. */
  clear(): void {
    this.buckets.fill(0);
    this.end = 4;
  }

  private append(text: string): void {
    this.end += this.bytes.write(`${text} `, this.end);
  }

  private bucketOf(hash: number, check: number): number {
    const { buckets, records } = this;
    for (let bucket = hash >>> (32 - BUCKET_BITS); ; bucket = (bucket + 1) & (buckets.length - 1)) {
      const record = buckets[bucket];
      if (record === 0) return bucket;
      if (records.getInt32(record + HASH, true) === hash && records.getInt32(record + CHECK, true) === check)
        return bucket;
    }
  }
}
