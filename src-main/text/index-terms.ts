import { analyse, type Word, wordsOf } from './analyser.ts';

/** The columns of one row of the keyword index: terms, with a space between them. */
export type Columns = [title: string, headings: string, body: string, forms: string];

export interface IndexedText {
  /** The title, the aliases and the file's name. */
  names: string[];
  tags: string[];
  /** Of the note's properties. They count in its first block. */
  values: string[];
  blocks: { text: string; headings: string[] }[];
}

/** How often each word occurs. The vocabulary serves completion and typo correction. */
export class WordCounts {
  private readonly words: Word[] = [];
  private readonly counts: number[] = [];

  add(word: Word): void {
    if (this.words[word.tally] === word) this.counts[word.tally]++;
    else {
      word.tally = this.words.push(word) - 1;
      this.counts.push(1);
    }
  }

  /** A JSON object, in which a key may repeat, without what nobody would type or misspell. */
  toJson(): string {
    const entries: string[] = [];
    this.words.forEach(({ folded, unspaced }, i) => {
      if (!unspaced && folded.length > 1) entries.push(`"${folded}":${this.counts[i]}`);
    });
    return `{${entries.join()}}`;
  }
}

/** Joins terms with spaces, several times faster than an array does. */
class TermWriter {
  private bytes = Buffer.allocUnsafe(2 ** 14);
  private length = 0;

  add(term: string): void {
    if (this.length + 3 * term.length >= this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length);
    }
    const { bytes } = this;
    let at = this.length;
    for (let i = 0; i < term.length; i++) {
      const code = term.charCodeAt(i);
      if (code > 127) {
        at = this.length + bytes.write(term, this.length);
        break;
      }
      bytes[at++] = code;
    }
    bytes[at] = 32;
    this.length = at + 1;
  }

  take(): string {
    const text = this.bytes.toString('utf8', 0, this.length);
    this.length = 0;
    return text;
  }
}

const terms = new TermWriter();
const forms = new TermWriter();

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

/**
 * The index rows of a note, one per block. A row is deleted by presenting the same terms again, so a
 * change to this function or to the analyser needs a migration that empties the index.
 */
export function indexRows({ names, tags, values, blocks }: IndexedText, counts: WordCounts): Columns[] {
  const onWord = (word: Word): void => {
    terms.add(word.term);
    counts.add(word);
    if (word.parts === null) return;
    for (const part of word.parts) {
      forms.add(part.word.term);
      counts.add(part.word);
    }
  };
  const onCompound = (term: string): void => forms.add(term);
  const column = (texts: string[]): string => {
    texts.forEach((text, i) => {
      if (i > 0) terms.add(GAP);
      analyse(text, onWord, onCompound);
    });
    return terms.take();
  };
  return blocks.map(({ text, headings }, i) => {
    const columns = [
      column(names),
      column([...tags, ...(i === 0 ? values : []), ...headings]),
      column([text]),
    ] as const;
    if (i + 1 < blocks.length) for (const term of seam(text, blocks[i + 1].text)) forms.add(term);
    return [...columns, forms.take()];
  });
}
