import type { Connection } from '../../store/database.ts';
import { loadBlock } from '../../store/note-reads.ts';
import type { Word } from '../../text/analyser.ts';
import { isLatin } from '../../text/language.ts';
import { Matcher } from '../../text/matcher.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordPlan } from './keyword-plan.ts';
import type { Lexicon } from './lexicon.ts';

/** Of the best blocks, so many are read to see how they spell the word. */
const BLOCKS_READ = 10;
/** Characters of Chinese that may be one word. */
const LONGEST_RUN = 8;

const isHan = ({ term }: Word): boolean => /^[\u3400-\u9fff]/.test(term);

const isChineseWord = (words: readonly Word[]): boolean =>
  words.length > 0 && words.length <= LONGEST_RUN && words.every(isHan);

export const isOneWord = ({ words }: KeywordPlan): boolean => words.length === 1 || isChineseWord(words);

/** Scales down all other blocks alike, until they are below each of the leading ones. Some may be exempt. */
export function keepBelow(
  scores: Float64Array,
  leading: Iterable<number>,
  { noteOfBlock }: Catalog,
  exempt: Iterable<number> = [],
): void {
  const stays = new Uint8Array(noteOfBlock.length);
  let lowestLeading = Infinity;
  for (const block of leading) {
    stays[block] = 1;
    if (noteOfBlock[block]) lowestLeading = Math.min(lowestLeading, scores[block]);
  }
  for (const block of exempt) stays[block] = 1;
  let highestOther = 0;
  for (let block = 0; block < stays.length; block++) {
    if (scores[block] > highestOther && !stays[block] && noteOfBlock[block]) highestOther = scores[block];
  }
  const factor = (0.99 * lowestLeading) / highestOther;
  if (factor < 1)
    for (let block = 0; block < stays.length; block++) if (!stays[block]) scores[block] *= factor;
}

/** The blocks with the highest scores, best first. */
function best(blocks: Int32Array, scores: Float64Array, { noteOfBlock }: Catalog): number[] {
  const kept: number[] = [];
  for (const block of blocks) {
    if (!noteOfBlock[block] || (kept.length === BLOCKS_READ && scores[block] <= scores[kept.at(-1)!]))
      continue;
    kept.splice(kept.findLastIndex((other) => scores[other] >= scores[block]) + 1, 0, block);
    kept.length = Math.min(kept.length, BLOCKS_READ);
  }
  return kept;
}

/**
 * In a search for one word, puts the form that was typed above the others, however often those occur. A note
 * that has some form in its name keeps its score.
 */
export function putTypedFormFirst(
  scores: Float64Array,
  { words, clauses }: KeywordPlan,
  { db, lexicon, catalog }: { db: Connection; lexicon: Lexicon; catalog: Catalog },
): void {
  const isChinese = isChineseWord(words);
  const [clause] = clauses;
  if (
    !isChinese &&
    (words.length !== 1 || !clause || clause.isCorrected || clause.options[0].sequence.prefix)
  )
    return;
  const terms = words.map(({ term }) => term);
  const typed = lexicon.postings({ terms }).blocks;
  const forms = clause.options.filter(({ kind }) => kind === 'form').map(({ sequence }) => sequence);
  const named = (): number[] =>
    [{ terms }, ...forms].flatMap((sequence) => [...lexicon.holders({ ...sequence, inTitle: true }).blocks]);
  if (forms.length > 0) keepBelow(scores, typed, catalog, named());

  // Running and runs have one term, as have 書 and 书, so only the text tells them apart.
  if (typed.length < 2 || !(isChinese || (isLatin(terms[0]) && lexicon.hasOtherSpelling(words[0])))) return;
  const matcher = new Matcher([{ terms, spellings: words.map(({ folded }) => folded), clause: 0 }]);
  const read = best(typed, scores, catalog);
  const spelt = read.filter((block) => matcher.find(loadBlock(db, block).text).length > 0);
  if (spelt.length > 0 && spelt.length < read.length) keepBelow(scores, spelt, catalog, named());
}
