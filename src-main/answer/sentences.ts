const MARKERS = String.raw`(?: ?\[\d[\d, ]*\])*`;
const CLOSERS = String.raw`["'”’)*]*`;
/** A full stop that ends neither a list's number, an initial nor a title. */
const STOP = String.raw`(?<!^\s*\d+|\b\p{Lu}|\b(?:Mrs?|Ms|Dr|St|Prof|vs|e\.g|i\.e))\.`;

// An end is known only once the next sentence has begun, because a citation may follow the full stop.
const SENTENCE = new RegExp(
  [
    String.raw`(?:${STOP}|[!?।])${CLOSERS}${MARKERS}\s+(?=[^\s\[\p{Ll}])`,
    String.raw`[。！？]${MARKERS}\s*(?=[^\s\[])`,
    String.raw`\n\s*(?=\S)`,
  ].join('|'),
  'u',
);
const CODE_BLOCK = /\n\s*```\s+(?=\S)/;

function firstSentenceLength(text: string): number {
  const end = (text.startsWith('```') ? CODE_BLOCK : SENTENCE).exec(text);
  return end ? end.index + end[0].length : 0;
}

/**
 * Regroups a model's stream as whole sentences, each with the space that follows it.
 * A code block counts as one sentence, and reasoning in <think> tags is dropped.
 */
export async function* sentences(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let pending = '';
  for await (const piece of pieces) {
    pending = (pending + piece).replace(/^\s*<think>.*?<\/think>/s, '').trimStart();
    if (pending.startsWith('<think>')) continue;
    for (let length; (length = firstSentenceLength(pending)) > 0; pending = pending.slice(length)) {
      yield pending.slice(0, length);
    }
  }
  if (pending && !pending.startsWith('<think>')) yield pending;
}
