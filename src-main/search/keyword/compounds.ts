import type { Word } from '../../text/analyser.ts';
import type { Language } from '../../text/language.ts';
import { stemsIn } from '../../text/stemmers.ts';
import type { Vocabulary } from './vocabulary.ts';
import { stemsOf } from './word-forms.ts';

const COMPOUNDING: Language[] = ['de', 'nl', 'da', 'no', 'sv', 'fi', 'et', 'hu'];
/** A part this long is unlikely to be in a word by chance. One letter less needs other evidence. */
const SURE_PART = 4;
const SHORTEST_PART = 3;
const SHORTEST_IN_MIDDLE = 6;
const LONGEST_ENDING = 5;
const MOST_JUDGED = 200;
/** What may stand between two parts, as in Arbeit-s-platz. */
const LINK = /(?:e?s|e?n|er|e)$/;
/** Starts and endings that make another word, but no compound. */
const PREFIX = /^(?:ver|ent|zer|miss?|ont|her|for)$/;
const SUFFIX =
  /^(?:e?[rnl]?(?:ung|ing|ig|isch|isk|lich|lig|lijk|heit|keit|heid|het|bar|baar|sam|los|end|ier|er|el|en|et|t|st)){1,3}[aemnrst]{0,3}$/;

export const formsCompounds = (language: Language): boolean => COMPOUNDING.includes(language);

/** The word of the notes that a compound's first part stands for. Schule loses its e in Schulbus. */
function firstPartAsWord(part: string, vocabulary: Vocabulary): string | undefined {
  const words = [part, part.replace(/[sne]$/, ''), part.replace(LINK, ''), `${part}e`];
  return words.find((word) => word.length >= SHORTEST_PART && vocabulary.has(word));
}

/** The compounds in the notes that have the word as a part, folded, the commonest first. */
export function compoundsWith(word: Word, language: Language, vocabulary: Vocabulary): string[] {
  const stems = stemsOf(word, language, vocabulary).filter((stem) => stem.length >= SHORTEST_PART);
  // A stem such as "steu" of Steuer starts too many other words.
  const opening = [word.folded, ...stems.filter((stem) => stem.length > SURE_PART)];

  const isLastPart = (compound: string, at: number, stem: string): boolean => {
    const [before, last] = [compound.slice(0, at), compound.slice(at)];
    if (at < SHORTEST_PART || last.length > stem.length + LONGEST_ENDING) return false;
    if (!stemsIn(language, last).some((each) => stems.includes(each))) return false;
    if (PREFIX.test(before)) return false;
    if (last.length >= SHORTEST_IN_MIDDLE) return true;
    // Eintrittspreis has no Reis in it.
    const endsInLongerWord = (): boolean => [1, 2].some((more) => vocabulary.has(compound.slice(at - more)));
    return firstPartAsWord(before, vocabulary) !== undefined || (at >= SURE_PART && !endsInLongerWord());
  };
  const isMiddlePart = (before: string, part: string, after: string): boolean =>
    before.length >= SURE_PART &&
    (part.length >= SHORTEST_IN_MIDDLE ||
      (part.length >= SURE_PART && after.length >= SHORTEST_IN_MIDDLE && !/[aeiouy]/.test(after[0])));
  const isEarlierPart = (compound: string, at: number): boolean =>
    opening.some((part) => {
      const after = compound.slice(at + part.length);
      if (!compound.startsWith(part, at) || after.length < SHORTEST_PART || SUFFIX.test(after)) return false;
      if (at > 0 && !isMiddlePart(compound.slice(0, at), part, after)) return false;
      const isLongEnough = part.length + after.length >= 2 * SURE_PART && part.length >= SURE_PART;
      return (
        isLongEnough ||
        [after, after.slice(1)].some((rest) => rest.length >= SHORTEST_PART && vocabulary.has(rest))
      );
    });

  const found = stems.flatMap((stem) =>
    vocabulary
      .longWordsWith(stem, MOST_JUDGED)
      .filter(([compound, at]) => isLastPart(compound, at, stem) || isEarlierPart(compound, at))
      .map(([compound]) => compound),
  );
  return vocabulary.commonestFirst(found);
}

/** The two words of the notes that the word is made of, or just its last part, or nothing. */
export function partsOfCompound({ folded }: Word, vocabulary: Vocabulary): string[] {
  let lastAlone: string[] = [];
  for (let at = SURE_PART; at <= folded.length - SURE_PART; at++) {
    const [first, last] = [folded.slice(0, at), folded.slice(at)];
    if (SUFFIX.test(last)) continue;
    const head = [last, last.replace(LINK, '')].find(
      (each) => each.length >= SURE_PART && vocabulary.has(each),
    );
    if (!head) continue;
    const modifier = firstPartAsWord(first, vocabulary);
    if (modifier) return [modifier, head];
    if (lastAlone.length === 0 && head.length >= SHORTEST_IN_MIDDLE) lastAlone = [head];
  }
  return lastAlone;
}
