import type { TermSequence } from '../../store/keywords.ts';
import { analyse, termOf, type Word } from '../../text/analyser.ts';
import { numbersOf, otherSpellingsOf } from './query-numbers.ts';
import type { TextItem } from '../query/query.ts';

/** One thing to look for, and how much it counts. */
export interface Unit {
  sequence: TermSequence;
  /** Other ways to write the same. */
  others?: TermSequence[];
  weight: number;
  /** It stands for all of its item's text. */
  isWhole?: boolean;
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
  /** For words that were typed with a hyphen or an apostrophe, and are written as one. */
  joined: 1,
  mostForOneWord: 2,
};
/** Stop words say much in a query of so few other words, as in "vitamin a". */
const FEW_WORDS = 2;
const SHORTEST_SENTENCE = 5;
const JOINT = /^[-‐‑'’ʼ*]$/;
const CONTRACTION = /^['’ʼ](s|t|d|m|ll|re|ve)$/i;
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

/** E-mail and O’Shea’s as one word each, but not we’ll. */
function joinedUnits(text: string, tokens: Token[]): Unit[] {
  const runs: Token[][] = [];
  tokens.forEach((token, i) => {
    const isJoined = i > 0 && JOINT.test(text.slice(tokens[i - 1].end, token.start));
    if (isJoined) runs.at(-1)!.push(token);
    else runs.push([token]);
  });
  return runs.flatMap((run): Unit[] => {
    const joined = run.map(({ word }) => word.folded).join('');
    const isContraction = run.length === 2 && CONTRACTION.test(text.slice(run[0].end, run[1].end));
    if (run.length < 2 || isContraction || /^\d+$/.test(joined) || run.some(({ word }) => word.unspaced))
      return [];
    const isWhole = run.length === tokens.length;
    return [{ sequence: { terms: [termOf(joined)] }, weight: WEIGHT.joined, role: 'bonus', isWhole }];
  });
}

function itemUnits(
  { kind, text }: TextItem,
  isLastItem: boolean,
  isStopWord: (word: Word) => boolean,
): Unit[] {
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
  const numbers = kind === 'words' ? numbersOf(text) : [];
  for (const {
    start,
    end,
    sequences: [sequence, ...others],
    isOneWord,
  } of numbers) {
    const isWhole = within(tokens, start, end).length === tokens.length;
    if (isOneWord) units.push({ sequence, others, weight: 1, role: 'word', isWhole });
    else units.push({ sequence, others, weight: WEIGHT.identifier.form, role: 'bonus', isWhole });
  }
  if (kind === 'words') units.push(...joinedUnits(text, tokens));
  for (let i = 0; i < tokens.length; i++) {
    const { word, start, end } = tokens[i];
    if (numbers.some((number) => number.isOneWord && start >= number.start && start < number.end)) continue;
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
      const isStop = isStopWord(word) && !(/^[A-Z]{2,}$/.test(spelling) && /[a-z]/.test(text));
      const others =
        typed && /^\d+$/.test(word.term) ? otherSpellingsOf(word.term, text[start - 1] === '+') : undefined;
      const isWhole = tokens.length === 1;
      units.push({
        sequence: termsOf([tokens[i]]),
        others,
        weight: isStop ? 0 : 1,
        role: 'word',
        typed,
        isWhole,
      });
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
export function unitsOf(items: readonly TextItem[], isStopWord: (word: Word) => boolean): Unit[] {
  const all = items.flatMap((item, i) => itemUnits(item, i === items.length - 1, isStopWord));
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
