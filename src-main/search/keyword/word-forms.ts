import type { Word } from '../../text/analyser.ts';
import type { Language } from '../../text/language.ts';
import { ACCENTED } from '../../text/spellings.ts';
import { stemsIn } from '../../text/stemmers.ts';
import { umlautSpellings } from './respellings.ts';
import type { Entry, Vocabulary, WordStart } from './vocabulary.ts';

/** What is written as one word with the word that follows. Some of these letters also just start a word. */
const JOINED: Partial<Record<Language, { articles: string[]; particles: string[] }>> = {
  ar: {
    articles: ['ال', 'وال', 'بال', 'كال', 'فال', 'لل', 'ولل', 'وبال'],
    particles: ['و', 'ب', 'ل', 'ف', 'ك', 'وب', 'ول'],
  },
  he: {
    articles: ['ה', 'וה', 'שה', 'מה', 'כשה', 'ומה'],
    particles: ['ו', 'ב', 'ל', 'מ', 'ש', 'כ', 'וב', 'ול', 'ומ', 'וש', 'שב', 'של', 'כש'],
  },
};
/** Prefixes that the language's stemmer takes off. */
const STEMMED_PREFIXES: Partial<Record<Language, string[]>> = {
  ga: ['h', 'n', 't', 'b', 'd', 'g', 'm', 'bh'],
  id: ['di', 'ke', 'me', 'mem', 'men', 'meng', 'ter', 'be', 'ber', 'pe', 'pem', 'pen', 'peng', 'per'],
};

const SHORTEST_STEM = 3;
const WITH_SHORT_STEMS: Language[] = ['hi', 'ne', 'tr'];
/** How many letters a form may have after its stem, and after a stem whose last letter changes in it. */
const LONGEST_ENDING = { plain: 9, changed: 4 };

function withoutPrefixes(folded: string, prefixes: readonly string[]): string[] {
  return prefixes
    .filter((prefix) => folded.startsWith(prefix) && folded.length - prefix.length >= SHORTEST_STEM)
    .map((prefix) => folded.slice(prefix.length));
}

/** The spellings to stem: the word as typed, as the notes accent it, and without what is joined to it. */
function basesOf(word: Word, language: Language, vocabulary: Vocabulary): string[] {
  const { folded, spelling } = word;
  const joined = JOINED[language];
  if (joined) {
    const bare = withoutPrefixes(folded, joined.particles).filter(
      (rest) => rest.length > 3 || vocabulary.has(rest),
    );
    const withoutArticle = withoutPrefixes(folded, joined.articles);
    return [folded, ...(withoutArticle.length > 0 ? withoutArticle : bare)];
  }
  const accented =
    spelling === folded
      ? vocabulary.accented([folded + ACCENTED, folded.length]).map((entry) => entry.spelling)
      : [];
  // The German stemmer reads Häuser as a form of Haus, but not Haeuser.
  const umlauted =
    language === 'de' ? [spelling.replace(/(?<![aeq])([aou])e(?=..)/g, '$1\u0308').normalize()] : [];
  return [...new Set([spelling, ...accented, ...umlauted, ...umlautSpellings(word, vocabulary)])];
}

export function stemsOf(word: Word, language: Language, vocabulary: Vocabulary): string[] {
  const stems = basesOf(word, language, vocabulary).flatMap((base) => stemsIn(language, base));
  // In most languages, rules that leave two letters of a long word have taken too much.
  const shortest = word.folded.length > 4 && !WITH_SHORT_STEMS.includes(language) ? SHORTEST_STEM : 2;
  return [...new Set(stems)].filter((stem) => stem.length >= shortest);
}

/** Where in the vocabulary the forms with a root are. Its last letter may change, as in journaux and huizen. */
function startsOf(prefix: string, root: string): WordStart[] {
  const start = prefix + root;
  if (root.length < SHORTEST_STEM) return [[start, start.length + LONGEST_ENDING.changed]];
  return [
    [start, start.length + LONGEST_ENDING.plain],
    [start.slice(0, -1), start.length + (root.length > SHORTEST_STEM ? LONGEST_ENDING.changed : 1)],
  ];
}

/** The words of the notes that are forms of this one in a language. */
export function formsOf(word: Word, language: Language, vocabulary: Vocabulary): Entry[] {
  const stems = stemsOf(word, language, vocabulary);
  const joined = JOINED[language];
  const prefixes = joined ? [...joined.articles, ...joined.particles] : (STEMMED_PREFIXES[language] ?? []);
  // A stem need not be spelt as its forms start: Serbian's is in Latin letters.
  const roots = new Set(
    stems.flatMap((stem) => (prefixes.length > 0 ? stem : [stem, word.folded.slice(0, stem.length)])),
  );
  const candidates = [...roots]
    .flatMap((root) => ['', ...prefixes].flatMap((prefix) => startsOf(prefix, root)))
    .flatMap((start) => vocabulary.startingWith(start));
  return [...new Map(candidates.map((entry) => [entry.spelling, entry])).values()].filter(
    ({ folded, spelling }) => {
      const bases = joined ? [folded, ...withoutPrefixes(folded, prefixes)] : [spelling];
      return bases.some((base) => stemsIn(language, base).some((stem) => stems.includes(stem)));
    },
  );
}
