import type { TermSequence } from '../../store/keywords.ts';
import { termOf, type Word, wordsOf } from '../../text/analyser.ts';
import { isEnglishWord } from '../../text/dictionary.ts';
import { fold } from '../../text/fold.ts';
import { folderTerm } from '../../text/index-terms.ts';
import { isLatin } from '../../text/language.ts';
import type { LanguageMark } from '../../text/language-tally.ts';
import type { TextItem } from '../query/query.ts';
import { compoundsWith, formsCompounds } from './compounds.ts';
import type { Lexicon } from './lexicon.ts';
import { QueryLanguage, type Reading } from './query-language.ts';
import { type Unit, unitsOf } from './units.ts';
import { formsOf, respellings } from './word-forms.ts';

/** One way to match a unit of the query. */
export interface Way {
  sequence: TermSequence;
  weight: number;
  /** A `form` is the same word, and shares its rarity. A `longer` word holds it, or completes it. */
  kind: 'typed' | 'form' | 'longer' | 'folder';
}

const WEIGHT = {
  respelt: 0.9,
  form: 0.85,
  inCompound: 0.6,
  folder: 0.5,
};
const MOST = { forms: 24, compounds: 16, splits: 12 };
const LONGEST_SPLIT = 24;
/** As in O’Shea, d’Angelo and l’Oréal. */
const ELIDED = /^[odl](?=[a-z]{4})/;

export const wayOf = (kind: Way['kind'], weight: number, sequence: TermSequence): Way => ({
  sequence,
  weight,
  kind,
});

/** The term in the name of a note's folder, if some folder has it. */
export function folderWays(term: string, weight: number, lexicon: Lexicon): Way[] {
  const sequence = { terms: [folderTerm(term)] };
  return lexicon.vocabulary.has(sequence.terms[0]) ? [wayOf('folder', weight * WEIGHT.folder, sequence)] : [];
}

/** What the rules of each language find, as terms with the marks of the blocks in which they count. */
function byReadings(readings: Reading[], most: number, find: (reading: Reading) => string[]): TermSequence[] {
  const marksOf = new Map<string, LanguageMark[]>();
  for (const reading of readings) {
    for (const term of [...new Set(find(reading).map(termOf))].slice(0, most)) {
      marksOf.set(term, [...(marksOf.get(term) ?? []), ...(reading.marks ?? [])]);
    }
  }
  return [...marksOf].map(([term, marks]) => ({ terms: [term], ...(marks.length > 0 && { marks }) }));
}

/** Where the notes write the word in pieces, with apostrophes, hyphens or spaces: O’Shea’s for osheas. */
function splitsOf({ folded, term, spelling }: Word, lexicon: Lexicon): TermSequence[] {
  if (!isLatin(folded) || folded.length < 4 || folded.length > LONGEST_SPLIT) return [];
  const { vocabulary } = lexicon;
  const places = Array.from({ length: folded.length - 1 }, (_, i) => i + 1);
  let splits: string[][] = [];
  if (lexicon.has({ terms: [term] })) {
    if (ELIDED.test(folded)) splits = [[folded[0], folded.slice(1)]];
  } else {
    splits = places.flatMap((first) => [
      [folded.slice(0, first), folded.slice(first)],
      ...places
        .slice(first)
        .map((next) => [folded.slice(0, first), folded.slice(first, next), folded.slice(next)]),
    ]);
  }
  // The index has the last word of O’Shea’s by its stem, but the vocabulary has it as it is written.
  if (splits.length === 1 && folded.endsWith('s')) splits.push([folded[0], folded.slice(1, -1)]);
  const known = new Set(vocabulary.commonestFirst([...new Set(splits.flat())]));
  const found = splits
    .filter((pieces) => pieces.every((piece) => piece.length === 1 || known.has(piece)))
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST.splits)
    .map((pieces) => ({ terms: pieces.map(termOf) }))
    .filter((sequence) => lexicon.has(sequence));
  // A carpet is no car pet.
  return found.length > 0 && isEnglishWord(spelling) ? [] : found;
}

/** The ways to match a word other than by its own term. */
export function otherWaysOf(word: Word, language: QueryLanguage, lexicon: Lexicon): Way[] {
  const { vocabulary } = lexicon;
  const readings = language.readingsOf(word);
  const respelt = respellings(word, vocabulary).map((spelling) => ({ terms: [termOf(fold(spelling))] }));
  const forms = byReadings(readings, MOST.forms, (reading) =>
    formsOf(word, reading.language, vocabulary)
      .sort((a, b) => b.count - a.count)
      .map(({ folded }) => folded),
  );
  const compounding = readings.filter((reading) => formsCompounds(reading.language));
  const compounds = byReadings(compounding, MOST.compounds, (reading) =>
    compoundsWith(word, reading.language, vocabulary),
  );
  const seen = new Set([word.term]);
  return [
    ...[...respelt, ...splitsOf(word, lexicon)].map((sequence) => wayOf('form', WEIGHT.respelt, sequence)),
    ...forms.map((sequence) => wayOf('form', WEIGHT.form, sequence)),
    ...compounds.map((sequence) => wayOf('longer', WEIGHT.inCompound, sequence)),
    ...folderWays(word.term, 1, lexicon),
  ].filter(({ sequence }) => {
    const key = sequence.terms.join(' ');
    return !seen.has(key) && seen.add(key) && lexicon.has(sequence);
  });
}

/** A stem can be shorter than the prefix of its word, as "run" is for runn*. */
function stemsBeyond({ terms }: TermSequence, lexicon: Lexicon): TermSequence[] {
  const prefix = terms.at(-1)!;
  const stems = new Set(lexicon.completions(prefix).map(({ term }) => term));
  return [...stems]
    .filter((stem) => !stem.startsWith(prefix))
    .map((stem) => ({ terms: terms.with(-1, stem) }));
}

/** Every way to match the unit but completion and correction, the typed one first. */
export function waysOf(
  { sequence, others = [], typed }: Unit,
  language: QueryLanguage,
  lexicon: Lexicon,
): Way[] {
  return [
    wayOf('typed', 1, sequence),
    ...others.filter((other) => lexicon.has(other)).map((other) => wayOf('form', WEIGHT.respelt, other)),
    ...(sequence.prefix ? stemsBeyond(sequence, lexicon) : []).map((stem) => wayOf('longer', 1, stem)),
    ...(typed && !language.isStopWord(typed.word) ? otherWaysOf(typed.word, language, lexicon) : []),
  ];
}

/**
 * The blocks that hold a required or excluded item, in any way that ranking would match it, in no order and
 * some more than once. A phrase is matched by its terms, so its spelling is still to be checked.
 */
export function blocksWith(item: TextItem, lexicon: Lexicon): number[] {
  const words = wordsOf(item.text);
  if (words.length === 0) return [];
  const terms = words.map((word) => word.term);
  let sequences: TermSequence[] = [{ terms }];
  if (item.kind === 'prefix') {
    const start = {
      terms: terms.with(-1, words.at(-1)!.unspaced ? terms.at(-1)! : words.at(-1)!.folded),
      prefix: true,
    };
    sequences = [start, ...stemsBeyond(start, lexicon)];
  } else if (item.kind === 'words') {
    const language = new QueryLanguage(words, lexicon, false);
    const whole = unitsOf([item], () => false).filter((unit) => unit.isWhole);
    sequences.push(...whole.flatMap((unit) => waysOf(unit, language, lexicon).map((way) => way.sequence)));
  }
  return sequences.flatMap((sequence) => [...lexicon.holders(sequence).blocks]);
}
