import type { Word } from './analyser.ts';

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Indexed like any other word, but not scored when the query has better ones. */
const STOP_WORDS = words(
  `a about am an and any are as at be been being but by can could d did do does for from had has have he her
  him his how i if in into is it its ll m me my of on or our re s she should so some such t than that the
  their them then there these they this those to ve was we were what when where which who whom whose why will
  with would you your`,
);

/** Function words of other languages in the Latin script, folded, that are not also English words. */
const FOREIGN_WORDS = words(
  `der das den dem des ein eine einer einen einem eines und ist sind wer wie wo wann warum welche welcher
  welches welchem welchen wurde wurden wird werden von mit fur auf aus bei nach nicht zu zum zur im sich haben
  hatte ich le la les une du et est sont qui que quel quelle quels quelles dans sur avec cette pourquoi quand
  el los las una del por para cual cuando donde quien como fue il lo gli di che della delle nel sono uma nao
  em qual het een niet zijn voor wat och att som inte og ikke nie jest sie czy jak bir ile icin yang dengan`,
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

export type Readability = 'english' | 'other-language' | 'other-script';

/** How well a model that knows only English can read the text. */
export function readability(text: string, queryWords: readonly Word[]): Readability {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
  // One character of Chinese says about as much as three letters.
  if ((letters - latin) * 3 > latin) return 'other-script';
  // An emoji is one more character that it does not know.
  if (letters === 0 && queryWords.some((word) => word.unspaced)) return 'other-script';
  const english = queryWords.filter((word) => word.folded.length > 2 && isStopWord(word.folded)).length;
  const foreign = queryWords.filter((word) => FOREIGN_WORDS.has(word.folded)).length;
  return foreign > 0 && foreign >= english ? 'other-language' : 'english';
}
