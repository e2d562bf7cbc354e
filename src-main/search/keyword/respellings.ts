import type { TermSequence } from '../../store/keywords.ts';
import { termOf, type Word } from '../../text/analyser.ts';
import { isEnglishWord } from '../../text/dictionary.ts';
import { fold } from '../../text/fold.ts';
import { isLatin } from '../../text/language.ts';
import type { Lexicon } from './lexicon.ts';
import type { Vocabulary } from './vocabulary.ts';

/** How letters are written where a keyboard or an address lacks them. */
const TWO_LETTERS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };
const spelledOut = (spelling: string): string =>
  fold(spelling.replace(/[äöüøå]/g, (letter) => TWO_LETTERS[letter]));

/** British and American spellings, each with what must stand around it: four is not for, nor prise prize. */
const ACROSS_THE_ATLANTIC: [before: string, british: string, american: string, after: string][] = [
  ['(?:..[bdgilmnv]|neighb|sav)', 'our', 'or', '(?:s|ed|ing|al|ful|ites?|able)?$'],
  ['....', 'is', 'iz', '(?:e[sdr]?|ing|ations?)$'],
  ['...l', 'ys', 'yz', '(?:e[sdr]?|ing)$'],
  ['(?:cent|met|theat|^fib|calib)', 're', 'er', 's?$'],
  ['', 'aem', 'em', '(?:ia|ic|o...|at..)'],
  ['(?:^p|orthop|encyclop)', 'aed', 'ed', 'i[ac]'],
  ['(?:lic|def|off)', 'ence', 'ense', 's?$'],
  ['(?:catal|dial|anal)', 'ogue', 'og', 's?$'],
];
const ATLANTIC_RULES = ACROSS_THE_ATLANTIC.flatMap(([before, british, american, after]) =>
  [
    [british, american],
    [american, british],
  ].map(([from, to]) => ({ from, to, source: `(?<=${before})${from}(?=${after})` })),
);

const SPLIT = { shortest: 4, longest: 24, most: 12 };
/** As in O’Shea, d’Angelo and l’Oréal. */
const ELIDED = /^[odl](?=[a-z]{4})/;

/** The word with ue for ü and the like, or with ü for ue if the notes have it so. */
export function umlautSpellings({ folded, spelling }: Word, vocabulary: Vocabulary): string[] {
  if (/[äöüøå]/.test(spelling)) return [spelledOut(spelling)];
  const first = folded.search(/[ao]e|(?<!q)ue|aa/);
  if (first < 0) return [];
  // The first such pair may be an umlaut or not: Feuerwehrübung.
  const starts = [
    folded.slice(0, first + 1) + folded.slice(first + 2, first + 3),
    folded.slice(0, first + 2),
  ];
  return starts
    .flatMap((start) => vocabulary.accented([start, folded.length]))
    .filter((entry) => entry.folded !== folded && spelledOut(entry.spelling) === folded)
    .map((entry) => entry.spelling);
}

function atlanticSpellings({ folded }: Word): string[] {
  return ATLANTIC_RULES.filter(({ from }) => folded.includes(from)).map(({ source, to }) =>
    folded.replace(new RegExp(source), to),
  );
}

/** A name with a gap where its letters meet its digits: Bcl-2 for Bcl2, and PS 5 for PS5. */
function nameSplits({ folded }: Word): string[][] {
  const pieces = folded.split(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/);
  if (pieces.length < 2 || pieces.length > 4) return [];
  const halves = pieces
    .slice(1)
    .map((_, i) => [pieces.slice(0, i + 1).join(''), pieces.slice(i + 1).join('')]);
  return pieces.length > 2 ? [...halves, pieces] : halves;
}

/** Every way to cut the word into two or three. */
function cutsOf(word: string): string[][] {
  const places = Array.from({ length: word.length - 1 }, (_, i) => i + 1);
  return places.flatMap((first) => [
    [word.slice(0, first), word.slice(first)],
    ...places.slice(first).map((next) => [word.slice(0, first), word.slice(first, next), word.slice(next)]),
  ]);
}

/** Where the notes write the word in pieces, with apostrophes, hyphens or spaces: O’Shea’s for osheas. */
function wordSplits({ folded, term, spelling }: Word, lexicon: Lexicon): string[][] {
  if (!isLatin(folded) || folded.length < SPLIT.shortest || folded.length > SPLIT.longest) return [];
  const isInNotes = lexicon.has({ terms: [term] });
  if (isInNotes && !ELIDED.test(folded)) return [];
  const cuts = cutsOf(folded).filter(
    ([first, , third = 's']) => !isInNotes || (first.length === 1 && third === 's'),
  );
  const known = new Set(lexicon.vocabulary.commonestFirst([...new Set(cuts.flat())]));
  const found = cuts
    .filter((pieces) => pieces.every((piece) => piece.length === 1 || known.has(piece)))
    .sort((a, b) => a.length - b.length)
    .slice(0, SPLIT.most)
    .filter((pieces) => lexicon.has({ terms: pieces.map(termOf) }));
  // A carpet is no car pet.
  return found.length > 0 && isEnglishWord(spelling) ? [] : found;
}

/** Other ways to write the very same word, whatever its language. The notes may not have them. */
export function respellings(word: Word, lexicon: Lexicon): TermSequence[] {
  return [
    ...[...umlautSpellings(word, lexicon.vocabulary), ...atlanticSpellings(word)].map((each) => [fold(each)]),
    ...nameSplits(word),
    ...wordSplits(word, lexicon),
  ].map((pieces) => ({ terms: pieces.map(termOf) }));
}
