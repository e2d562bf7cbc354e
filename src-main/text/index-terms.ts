import { analyse, type Word } from './analyser.ts';

/** The columns of one row of the keyword index: terms, with a space between them. */
export type Columns = [title: string, headings: string, body: string, forms: string];

export interface IndexedText {
  /** The title, the aliases and the file's name. */
  names: string[];
  tags: string[];
  blocks: { text: string; headings: string[] }[];
}

/** How often each word occurs. The vocabulary serves completion and typo correction. */
export type WordCounts = Map<Word, number>;

/** Keeps a phrase from running from one name or tag into the next. */
const GAP = '¦';
const SEAM_CHARACTERS = 160;

/** Words on both sides of a cut inside a paragraph, so that a phrase across the cut is found. */
function seam(before: string, after: string): string[] {
  if (/\n\s*\n\s*$/.test(before.slice(-SEAM_CHARACTERS))) return [];
  const terms: string[] = [];
  analyse(before.slice(-SEAM_CHARACTERS) + after.slice(0, SEAM_CHARACTERS), (word) => terms.push(word.term));
  return [GAP, ...terms.slice(1, -1)];
}

/**
 * The index rows of a note, one per block. A row is deleted by presenting the same terms again, so a
 * change to this function or to the analyser needs a migration that empties the index.
 */
export function indexRows({ names, tags, blocks }: IndexedText, counts: WordCounts): Columns[] {
  let terms: string[] = [];
  let forms: string[] = [];
  const onWord = (word: Word): void => {
    terms.push(word.term);
    counts.set(word, (counts.get(word) ?? 0) + 1);
    for (const part of word.parts ?? []) {
      forms.push(part.word.term);
      counts.set(part.word, (counts.get(part.word) ?? 0) + 1);
    }
  };
  const onCompound = (term: string): void => void forms.push(term);
  const column = (texts: string[]): string => {
    terms = [];
    for (const text of texts) {
      if (terms.length > 0) terms.push(GAP);
      analyse(text, onWord, onCompound);
    }
    return terms.join(' ');
  };
  return blocks.map(({ text, headings }, i) => {
    forms = [];
    const columns = [column(names), column([...tags, ...headings]), column([text])] as const;
    if (i + 1 < blocks.length) forms.push(...seam(text, blocks[i + 1].text));
    return [...columns, forms.join(' ')];
  });
}

/** The counts by spelling, as JSON, without what nobody would type or misspell. */
export function vocabularyJson(counts: WordCounts): string {
  const entries: [string, number][] = [];
  for (const [{ folded, unspaced }, count] of counts) {
    if (!unspaced && folded.length > 1) entries.push([folded, count]);
  }
  return JSON.stringify(entries);
}
