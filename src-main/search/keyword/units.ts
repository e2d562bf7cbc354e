import type { TermSequence } from '../../store/keywords.ts';
import { analyse, type Word } from '../../text/analyser.ts';
import { isStopWord } from '../../text/language.ts';
import type { TextItem } from '../query/query.ts';

/** One thing to look for, and how much it counts. */
export interface Unit {
  sequence: TermSequence;
  weight: number;
  /** A `word` is part of what was asked. A `bonus` rewards the words for standing as they were typed. */
  role: 'word' | 'bonus';
  /** The word as typed, if it may be completed or corrected. */
  typed?: { word: Word; spelling: string; isLast: boolean };
}

const WEIGHT = {
  /** For the exact form of an identifier, and for its words in a row. In a sentence it is one word of many. */
  identifier: { form: 3, sequence: 1 },
  inSentence: { form: 0.3, sequence: 0.1 },
  wholeQuery: 0.3,
  mostForOneWord: 2,
};
/** Stop words say much in a query of so few other words, as in "vitamin a". */
const FEW_WORDS = 2;
const SHORTEST_SENTENCE = 5;
const SEGMENTED_SCRIPT = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

interface Token {
  word: Word;
  start: number;
  end: number;
}

const termsOf = (tokens: Token[]): TermSequence => ({ terms: tokens.map(({ word }) => word.term) });
const within = (tokens: Token[], start: number, end: number): Token[] =>
  tokens.filter((token) => token.start >= start && token.start < end);

/** The index holds such scripts a character at a time, so a word of theirs is a sequence. */
function unspacedUnits(text: string, run: Token[]): Unit[] {
  const offset = run[0].start;
  const runText = text.slice(offset, run[run.length - 1].end);
  let groups: Token[][];
  if (SEGMENTED_SCRIPT.test(runText)) {
    groups = [...new Intl.Segmenter('th', { granularity: 'word' }).segment(runText)].map(
      ({ index, segment }) => within(run, offset + index, offset + index + segment.length),
    );
  } else groups = run.length === 1 ? [run] : run.slice(1).map((token, i) => [run[i], token]);
  const units = groups
    .filter((group) => group.length > 0)
    .map((group): Unit => ({ sequence: termsOf(group), weight: 1, role: 'word' }));
  if (units.length > 1) units.push({ sequence: termsOf(run), weight: WEIGHT.wholeQuery, role: 'bonus' });
  return units;
}

function itemUnits({ kind, text }: TextItem, isLastItem: boolean): Unit[] {
  const tokens: Token[] = [];
  const units: Unit[] = [];
  const bonus = (sequence: TermSequence, weight: number): number =>
    units.push({ sequence, weight, role: 'bonus' });
  const compoundWeight = text.split(/\s+/).length < SHORTEST_SENTENCE ? WEIGHT.identifier : WEIGHT.inSentence;
  analyse(
    text,
    (word, start, end) => tokens.push({ word, start, end }),
    (term, start, end) => {
      const joined = within(tokens, start, end);
      bonus({ terms: [term] }, compoundWeight.form);
      if (joined.length > 1) bonus(termsOf(joined), compoundWeight.sequence);
    },
  );
  for (let i = 0; i < tokens.length; i++) {
    const { word, start, end } = tokens[i];
    if (word.unspaced) {
      const first = i;
      while (tokens[i + 1]?.word.unspaced && tokens[i + 1].start === tokens[i].end) i++;
      units.push(...unspacedUnits(text, tokens.slice(first, i + 1)));
    } else if (kind === 'prefix' && i === tokens.length - 1) {
      units.push({ sequence: { terms: [word.folded], prefix: true }, weight: 1, role: 'word' });
    } else {
      const spelling = text.slice(start, end);
      const typed =
        kind === 'words' ? { word, spelling, isLast: isLastItem && end === text.length } : undefined;
      // US and IT are not "us" and "it".
      const isStop = isStopWord(word.folded) && !(/^[A-Z]{2,}$/.test(spelling) && /[a-z]/.test(text));
      units.push({ sequence: termsOf([tokens[i]]), weight: isStop ? 0 : 1, role: 'word', typed });
    }
  }
  const hasStopWord = units.some((unit) => unit.weight === 0);
  const isShort = units.filter((unit) => unit.role === 'word' && unit.weight > 0).length <= FEW_WORDS;
  if (tokens.length > 1 && kind === 'phrase')
    units.push({ sequence: termsOf(tokens), weight: 1, role: 'word' });
  else if (tokens.length > 1 && isShort && hasStopWord && kind === 'words') {
    bonus(termsOf(tokens), WEIGHT.wholeQuery);
  }
  return units;
}

/** Stop words have no weight, unless the query has nothing else. A repeated unit is listed once. */
export function unitsOf(items: readonly TextItem[]): Unit[] {
  const all = items.flatMap((item, i) => itemUnits(item, i === items.length - 1));
  const onlyStopWords = all.every((unit) => unit.role === 'bonus' || unit.weight === 0);
  const distinct = new Map<string, Unit>();
  for (const unit of all) {
    if (onlyStopWords && unit.role === 'word') unit.weight = 1;
    const key = `${unit.role} ${unit.sequence.terms.join(' ')} ${unit.sequence.prefix}`;
    const earlier = distinct.get(key);
    if (!earlier) distinct.set(key, unit);
    else {
      earlier.weight = Math.min(WEIGHT.mostForOneWord, earlier.weight + unit.weight);
      if (unit.typed?.isLast) earlier.typed = unit.typed;
    }
  }
  return [...distinct.values()];
}
