import { scanWords, wordAt, wordsOf } from './analyser.ts';
import { LanguageTally, markTerm } from './language-tally.ts';
import { scanNumbers } from './numbers.ts';
import { Spellings } from './spellings.ts';
import { TermWriter } from './term-writer.ts';

/** The columns of one row of the keyword index: terms in UTF-8, with a space after each. */
export type Columns = [title: Uint8Array, headings: Uint8Array, body: Uint8Array, forms: Uint8Array];

export interface IndexedText {
  /** The title, the aliases and the file's name. */
  names: string[];
  tags: string[];
  /** Of the note's properties. They count in its first block. */
  values: string[];
  /** The names of the folders that the note lies in, below the library's own. */
  folders?: string[];
  /** Where the note's labelled links lead. */
  addresses?: string[];
  /** All of the note, or consecutive blocks of a long one. */
  blocks: { text: string; headings: string[] }[];
  /** False when the blocks do not start the note. Values and addresses are then left out. */
  isOpening?: boolean;
  /** The start of the text after the last block, if the note goes on. */
  following?: string;
}

/** Keeps a phrase from running from one name or tag into the next. */
const GAP = '¦';
const SEAM_CHARACTERS = 160;
/** Any others count only in the first block: a long journal has as many tags as entries. */
const TAGS_OF_EVERY_BLOCK = 16;

/** A folder's word is a term of its own, so it can count for less, and makes the word itself no commoner. */
export const folderTerm = (term: string): string => `/${term}`;

/** Words on both sides of a cut inside a paragraph, so that a phrase across the cut is found. */
function seam(before: string, after: string): string[] {
  const ending = before.slice(-SEAM_CHARACTERS);
  if (/\n\s*\n\s*$/.test(ending)) return [];
  return [
    GAP,
    ...wordsOf(ending + after.slice(0, SEAM_CHARACTERS))
      .map((word) => word.term)
      .slice(1, -1),
  ];
}

/** Kept from batch to batch, since most words of a batch were in the one before. */
let known: { spellings: Spellings; languages: LanguageTally } | undefined;

/** Makes the index rows of some notes, and counts their words. Starting a batch ends the one before. */
export class TermBatch {
  private readonly spellings: Spellings;
  private readonly languages: LanguageTally;
  /** How many blocks have each language's mark and each folder's term. */
  private readonly marked = new Map<string, number>();
  private readonly terms = new TermWriter();
  private readonly forms = new TermWriter();
  private readonly counts = new TermWriter();
  private text = '';

  constructor() {
    known ??= { spellings: new Spellings(), languages: new LanguageTally() };
    ({ spellings: this.spellings, languages: this.languages } = known);
    // A batch that failed has left its own.
    this.spellings.takeCounts(new TermWriter());
  }

  /** One row for each block. */
  rowsOf(note: IndexedText): Columns[] {
    const { names, tags, values, blocks, folders = [], addresses = [], isOpening = true } = note;
    const folderTerms = folders.flatMap(wordsOf).map((word) => folderTerm(word.term));
    // Shared out, so that a note's many links do not make one block long, and its words count for less.
    const addressesEach = isOpening ? Math.ceil(addresses.length / blocks.length) : 0;
    return blocks.map(({ text, headings }, i) => {
      const isFirst = isOpening && i === 0;
      this.languages.clear();
      const title = this.column(names);
      const labels = this.column([
        ...(isFirst ? [...tags, ...values] : tags.slice(0, TAGS_OF_EVERY_BLOCK)),
        ...headings,
      ]);
      const body = this.column([text]);
      for (const term of [...this.languages.marks().map(markTerm), ...folderTerms]) {
        this.forms.add(term);
        this.marked.set(term, (this.marked.get(term) ?? 0) + 1);
      }
      const following = blocks[i + 1]?.text ?? note.following;
      if (following) for (const term of seam(text, following)) this.forms.add(term);
      // Their words are counted, so that they are completed and never corrected.
      if (isFirst) this.column(folders);
      const hidden = this.column(addresses.slice(i * addressesEach, (i + 1) * addressesEach));
      if (hidden.length > 0) this.forms.add(`${GAP} ${new TextDecoder().decode(hidden)}`);
      return [title, labels, body, this.forms.take()];
    });
  }

  /**
   * How often each word, language's mark and folder's term occurs, for finding the words that are like a typed one:
   * a JSON object, in which a key may repeat.
   */
  vocabulary(): string {
    this.spellings.takeCounts(this.counts);
    for (const [term, count] of this.marked) this.counts.write(`,"${term}":${count}`);
    this.marked.clear();
    return `{${new TextDecoder().decode(this.counts.take().subarray(1))}}`;
  }

  private column(texts: string[]): Uint8Array {
    texts.forEach((text, i) => {
      if (i > 0) this.terms.add(GAP);
      scanWords((this.text = text), this.onSpelling, this.onCompound);
      scanNumbers(text, this.onNumber);
    });
    return this.terms.take();
  }

  private readonly onSpelling = (
    hash: number,
    check: number,
    start: number,
    end: number,
    unspaced: boolean,
    isJoined: boolean,
  ): void => {
    const { spellings } = this;
    const record = spellings.find(hash, check) || this.learn(hash, check, start, end, unspaced);
    spellings.use(record, this.terms, this.forms);
    // The com of an address is not Portuguese.
    if (!isJoined) this.languages.count(spellings.kindOf(record));
  };

  private learn(hash: number, check: number, start: number, end: number, unspaced: boolean): number {
    const { spellings, text } = this;
    if (spellings.isFull) {
      spellings.takeCounts(this.counts);
      spellings.clear();
    }
    const word = wordAt(text, start, end, unspaced);
    return spellings.learn(hash, check, word, this.languages.kindOf(word, text[start] !== word.spelling[0]));
  }

  private readonly onCompound = (term: string): void => this.forms.add(term);
  private readonly onNumber = (terms: string): void =>
    this.forms.add(terms.includes(' ') ? `${GAP} ${terms}` : terms);
}
