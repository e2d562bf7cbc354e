import { scanWords, wordAt, wordsOf } from './analyser.ts';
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
  blocks: { text: string; headings: string[] }[];
}

/** Keeps a phrase from running from one name or tag into the next. */
const GAP = '¦';
const SEAM_CHARACTERS = 160;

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

let knownSpellings: Spellings | undefined;

/** Makes the index rows of some notes, and counts their words. Starting a batch ends the one before. */
export class TermBatch {
  private readonly spellings = (knownSpellings ??= new Spellings());
  private readonly terms = new TermWriter();
  private readonly forms = new TermWriter();
  private readonly counts = new TermWriter();
  private text = '';

  constructor() {
    // A batch that failed has left its own.
    this.spellings.takeCounts(new TermWriter());
  }

  /**
   * The rows of a note, one per block. A row is deleted by presenting the same terms again, so a change
   * to this function or to the analyser needs a migration that empties the index.
   */
  rowsOf({ names, tags, values, blocks }: IndexedText): Columns[] {
    return blocks.map(({ text, headings }, i) => {
      const title = this.column(names);
      const labels = this.column([...tags, ...(i === 0 ? values : []), ...headings]);
      const body = this.column([text]);
      if (i + 1 < blocks.length) for (const term of seam(text, blocks[i + 1].text)) this.forms.add(term);
      return [title, labels, body, this.forms.take()];
    });
  }

  /** How often each word occurs, for completion and correction: a JSON object, in which a key may repeat. */
  vocabulary(): string {
    this.spellings.takeCounts(this.counts);
    return `{${new TextDecoder().decode(this.counts.take().subarray(1))}}`;
  }

  private column(texts: string[]): Uint8Array {
    texts.forEach((text, i) => {
      if (i > 0) this.terms.add(GAP);
      scanWords((this.text = text), this.onSpelling, this.onCompound);
    });
    return this.terms.take();
  }

  private readonly onSpelling = (
    hash: number,
    check: number,
    start: number,
    end: number,
    unspaced: boolean,
  ): void => {
    const { spellings } = this;
    let record = spellings.find(hash, check);
    if (record === 0) {
      if (spellings.isFull) {
        spellings.takeCounts(this.counts);
        spellings.clear();
      }
      record = spellings.learn(hash, check, wordAt(this.text, start, end, unspaced));
    }
    spellings.use(record, this.terms, this.forms);
  };

  private readonly onCompound = (term: string): void => this.forms.add(term);
}
