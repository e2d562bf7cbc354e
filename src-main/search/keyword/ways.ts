import type { TermSequence } from '../../store/keywords.ts';
import { termOf, type Word, wordsOf } from '../../text/analyser.ts';
import { folderTerm } from '../../text/index-terms.ts';
import type { LanguageMark } from '../../text/language-tally.ts';
import type { TextItem } from '../query/query.ts';
import { compoundsWith, formsCompounds } from './compounds.ts';
import type { Lexicon } from './lexicon.ts';
import { QueryLanguage, type Reading } from './query-language.ts';
import { remember } from './remember.ts';
import { respellings } from './respellings.ts';
import { type Unit, unitsOf } from './units.ts';
import { formsOf } from './word-forms.ts';

/** One way to match a unit of the query. */
export interface Way {
  sequence: TermSequence;
  weight: number;
  /** A `form` is the same word, and shares its rarity. A `longer` word holds it, or completes it. */
  kind: 'typed' | 'form' | 'longer' | 'folder';
  /** Roughly, where that is known without a look at the index. */
  occurrences?: number;
}

const WEIGHT = {
  respelt: 0.9,
  form: 0.85,
  inCompound: 0.6,
  folder: 0.5,
};
const MOST = { forms: 24, compounds: 16 };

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
  return [...marksOf].map(([term, marks]) => ({
    terms: [term],
    ...(marks.length > 0 && { marks: [...new Set(marks)] }),
  }));
}

function findOtherWays(word: Word, readings: Reading[], lexicon: Lexicon): Way[] {
  const { vocabulary } = lexicon;
  const forms = byReadings(readings, MOST.forms, ({ language }) =>
    formsOf(word, language, vocabulary)
      .sort((a, b) => b.count - a.count)
      .map(({ folded }) => folded),
  );
  const compounding = readings.filter(({ language }) => formsCompounds(language));
  const compounds = byReadings(compounding, MOST.compounds, ({ language }) =>
    compoundsWith(word, language, vocabulary),
  );
  const seen = new Set([word.term]);
  const isNew = ({ sequence }: Way): boolean => seen.size < seen.add(sequence.terms.join(' ')).size;
  return [
    ...respellings(word, lexicon)
      .map((sequence) => wayOf('form', WEIGHT.respelt, sequence))
      .filter((way) => isNew(way) && lexicon.has(way.sequence)),
    ...forms.map((sequence) => wayOf('form', WEIGHT.form, sequence)).filter(isNew),
    ...compounds.map((sequence) => wayOf('longer', WEIGHT.inCompound, sequence)).filter(isNew),
    ...folderWays(word.term, 1, lexicon),
  ];
}

/** The ways to match a word other than by its own term. */
export function otherWaysOf(word: Word, language: QueryLanguage, lexicon: Lexicon): Way[] {
  const readings = language.readingsOf(word);
  const key = `${word.spelling} ${JSON.stringify(readings)}`;
  const ways = remember(lexicon.ways, key, () => findOtherWays(word, readings, lexicon));
  // Another language's form may be in no block of that language.
  return ways.filter(({ sequence }) => !sequence.marks || lexicon.has(sequence));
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
    const language = new QueryLanguage(words, lexicon);
    const whole = unitsOf([item], () => false).filter((unit) => unit.isWhole);
    sequences.push(...whole.flatMap((unit) => waysOf(unit, language, lexicon).map((way) => way.sequence)));
  }
  return sequences.flatMap((sequence) => [...lexicon.holders(sequence).blocks]);
}
