import { isFalseStop } from './full-stops.ts';
import { REASONING } from './reasoning.ts';

const LABEL = '(?:[Pp]assages?|[Ss]ources?|[Nn]otes?|[Dd]oc(?:ument)?s?|[Rr]ef)[.:]? ?#?';
const NUMBERS = String.raw`\p{Nd}+(?: ?(?:[,;，、&–-]|and) ?(?:${LABEL})?\p{Nd}+)*`;
/** A citation as models write it: [1], [1, 2], [^1], 【1】, 【1†source】, [Passage 1] or (source 1). */
export const MARKER = String.raw`(?:[\[【［〔]{1,2}(?:\^|${LABEL})?${NUMBERS}(?:†[^\]】\n]*)?[\]】］〕]{1,2}|\(${LABEL}${NUMBERS}\))`;

const MARKERS = `(?: ?${MARKER})*`;
const CLOSERS = String.raw`["'”’)*]*`;
const OPENS_MARKER = String.raw`\[【［〔(`;

// An end is known only once the next sentence has begun, because a citation may follow the full stop.
const SENTENCE = new RegExp(
  [
    String.raw`(?:(?<!^\s*\d+)\.|[!?।])${CLOSERS}${MARKERS}\s+(?=[^\s${OPENS_MARKER}\p{Ll}])`,
    String.raw`[。！？]${MARKERS}\s*(?=[^\s${OPENS_MARKER}])`,
    String.raw`\n\s*(?=\S)`,
  ].join('|'),
  'gu',
);
const CODE_BLOCK = /\n\s*```\s+(?=\S)/g;
/** After "31. " it takes the whole next word to tell a date from an end. */
const UNDECIDED = /\d\. +\p{L}+$/u;

function firstSentenceLength(text: string): number {
  const thought = REASONING.end.exec(text);
  if (thought) return thought.index + thought[0].length;
  for (const { 0: stop, index } of text.matchAll(text.startsWith('```') ? CODE_BLOCK : SENTENCE)) {
    const end = index + stop.length;
    if (UNDECIDED.test(text.slice(Math.max(0, index - 1)))) return 0;
    if (!isFalseStop(text.slice(0, end), text.slice(end))) return end;
  }
  return 0;
}

/**
 * Regroups a model's stream as whole sentences, each with the space that follows it.
 * A code block counts as one sentence, and the end of reasoning ends one.
 */
export async function* sentences(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let pending = '';
  for await (const piece of pieces) {
    pending = (pending + piece).trimStart();
    for (
      let length;
      (length = firstSentenceLength(pending)) > 0;
      pending = pending.slice(length).trimStart()
    ) {
      yield pending.slice(0, length);
    }
  }
  if (pending) yield pending;
}
