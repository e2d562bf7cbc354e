import type { Range } from '../contract/response.ts';
import { analyse, codesOf, type Word, wordStart } from './analyser.ts';
import { LONG_NUMBER, scanNumbers } from './numbers.ts';
import { WordStarts } from './word-starts.ts';

/** Consecutive terms to look for. With `prefix`, the one term is the start of a word. */
export interface Pattern {
  terms: string[];
  prefix?: boolean;
  /** The folded words, when other forms with the same terms will not do. */
  spellings?: string[];
  /** Which of the query's words or phrases it stands for. */
  clause: number;
}

export interface Match {
  start: number;
  end: number;
  clause: number;
}

/** Finds a query's words in a text. A quick scan picks the places that the analyser then decides on. */
export class Matcher {
  private readonly byFirstTerm: Map<string, Pattern[]>;
  private readonly prefixes: Pattern[];
  private readonly numbers: Map<string, Pattern[]>;
  private readonly starts: WordStarts;

  constructor(patterns: readonly Pattern[]) {
    this.prefixes = patterns.filter((pattern) => pattern.prefix);
    this.byFirstTerm = Map.groupBy(
      patterns.filter((pattern) => !pattern.prefix),
      (pattern) => pattern.terms[0],
    );
    this.numbers = Map.groupBy(patterns.filter(isNumber), (pattern) => pattern.terms.join(' '));
    this.starts = new WordStarts(patterns.map((pattern) => pattern.terms[0]));
  }

  find(text: string): Match[] {
    const matches: Match[] = [];
    if (this.byFirstTerm.size + this.prefixes.length === 0) return matches;
    const codes = codesOf(text);
    let at = 0;
    const onWord = (word: Word, start: number, end: number): void => {
      at = Math.max(at, end - 1);
      if (this.matchWord(text, word, start, end, matches)) return;
      for (const part of word.parts ?? []) {
        this.matchWord(text, part.word, start + part.start, start + part.end, matches);
      }
    };
    for (; (at = this.starts.next(text, codes, at)) >= 0; at++) {
      const start = wordStart(text, at);
      if (start > (matches.at(-1)?.start ?? -1)) analyse(text, onWord, undefined, start, start + 1);
    }
    if (this.numbers.size === 0) return matches;
    scanNumbers(text, (terms, start, end) => {
      for (const { clause } of this.numbers.get(terms) ?? []) matches.push({ start, end, clause });
    });
    return matches.sort((a, b) => a.start - b.start);
  }

  private matchWord(text: string, word: Word, start: number, end: number, matches: Match[]): boolean {
    const before = matches.length;
    for (const pattern of this.byFirstTerm.get(word.term) ?? []) {
      const last = fits(pattern, 0, word) ? sequenceEnd(text, end, pattern) : -1;
      if (last >= 0) matches.push({ start, end: last, clause: pattern.clause });
    }
    for (const { terms, clause } of this.prefixes) {
      if (word.folded.startsWith(terms[0])) matches.push({ start, end, clause });
    }
    return matches.length > before;
  }
}

/** One that a text may hold in other groups of digits. */
function isNumber({ terms }: Pattern): boolean {
  return /^\d+$/.test(terms.join('')) && (terms.length > 1 || terms[0].length >= LONG_NUMBER.fewestDigits);
}

function fits({ terms, spellings }: Pattern, place: number, word: Word): boolean {
  return spellings ? word.folded === spellings[place] : word.term === terms[place];
}

/** Where the pattern ends, if its words after the first come next after the offset; else -1. */
function sequenceEnd(text: string, offset: number, pattern: Pattern): number {
  let place = 1;
  let position = offset;
  const onWord = (word: Word, _start: number, end: number): void => {
    position = fits(pattern, place++, word) ? end : -1;
  };
  while (place < pattern.terms.length && position >= 0) {
    if (position >= text.length) return -1;
    analyse(text, onWord, undefined, position, ++position);
  }
  return position;
}

/** The matches between the offsets, joined where they touch, and counted from `from`. */
export function rangesOf(matches: readonly Match[], from = 0, to = Infinity): Range[] {
  const ranges: Range[] = [];
  for (const match of matches) {
    if (match.start < from || match.start >= to) continue;
    const end = Math.min(match.end, to) - from;
    const last = ranges.at(-1);
    if (last && match.start - from <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([match.start - from, end]);
  }
  return ranges;
}
