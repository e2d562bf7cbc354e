import { distance } from 'fastest-levenshtein';
import { type Word, wordsOf } from '../text/analyser.ts';
import { evidentLanguages, readability } from '../text/language.ts';
import { kindredOf } from './word-lists.ts';

/** A word of a question, as far as matching goes. */
export interface Sought extends Pick<Word, 'folded' | 'term'> {
  /** A name or a number is mentioned only by itself: Marta is not Maria. */
  isName: boolean;
  /** It is in no dictionary, so it may be misspelt. */
  isUnknown: boolean;
  /** Nothing else in the question would tell Daniela from Daniel. */
  isExact?: boolean;
}

/** Words that begin alike for this long are taken for forms of one, as roof and roofer are. */
const SHARED_START = { word: 4, name: 6 };
const SHORTEST_MISSPELT = { word: 5, name: 7 };
const LANGUAGE_SAMPLE = 600;

function areRelated({ folded, term, isName, isUnknown }: Sought, other: string): boolean {
  if (/\d/.test(folded)) return false;
  const kind = isName ? 'name' : 'word';
  const [shorter, longer] = term.length < other.length ? [term, other] : [other, term];
  if (shorter.length >= SHARED_START[kind] && longer.startsWith(shorter)) return true;
  if (shorter.length >= SHARED_START.name && longer.startsWith(shorter.slice(0, -1))) return true;
  const mayBeMisspelt = isUnknown && folded.length >= SHORTEST_MISSPELT[kind] && folded[0] === other[0];
  return mayBeMisspelt && distance(folded, other) <= (folded.length > 8 ? 2 : 1);
}

/** The words of some texts, to ask whether they mention a word in any of its forms. */
export class Vocabulary {
  private readonly forms = new Set<string>();

  constructor(...texts: string[]) {
    for (const word of wordsOf(texts.join('\n'))) {
      for (const { folded, term } of [word, ...(word.parts ?? []).map((part) => part.word)]) {
        this.forms.add(folded).add(term);
      }
    }
  }

  has(folded: string): boolean {
    return this.forms.has(folded);
  }

  mentions(word: Sought): boolean {
    if (this.forms.has(word.folded) || this.forms.has(word.term)) return true;
    if (word.isExact) return false;
    if (!word.isName && kindredOf(word.term).some((term) => this.forms.has(term))) return true;
    return this.forms.values().some((form) => areRelated(word, form));
  }
}

export function isEnglish(text: string): boolean {
  const sample = text.slice(0, LANGUAGE_SAMPLE);
  return readability(sample, wordsOf(sample)) === 'english';
}

/** As nearly as a few words can tell. */
export function languageOf(text: string): string {
  const sample = text.slice(0, LANGUAGE_SAMPLE);
  const words = wordsOf(sample);
  return evidentLanguages(words)[0] ?? readability(sample, words);
}
