import { basename } from 'node:path';
import type { Excerpt } from '../contract/answer.ts';
import { wordsOf } from '../text/analyser.ts';
import { isStopWord } from '../text/language.ts';
import { MARKER } from './sentences.ts';

/** The share of a sentence's own words that its passages must hold. Every number must be there. */
const MIN_SUPPORT = 0.5;

/** Code is matched too, so that `items[0]` in it is passed over. */
const CODE_OR_MARKER = new RegExp(String.raw`(\x60{3}.*?\x60{3}|\x60[^\x60]*\x60)| ?(${MARKER})`, 'gsu');
const LIST_NUMBER = /^\d+[.)]\s/;

/** What a model says about its sources, rather than from them. */
const FRAMING = /^(according|also|answer|mention(s|ed)?|no|notes?|passages?|sa(ys?|id)|state[sd]?|yes)$/;

export interface CheckedSentence {
  /** The sentence, with the citations that hold in place of those it came with. */
  text: string;
  /** Empty for a sentence that states nothing of its own, such as "Yes." */
  cited: Excerpt[];
}

interface Evidence {
  passage: Excerpt;
  terms: Set<string>;
}

/** The words of a text that carry its facts, as the index spells them. */
function contentTerms(text: string): Set<string> {
  const words = wordsOf(text.replace(/(?<=\d),(?=\d{3})/g, ''));
  return new Set(
    words.filter(({ folded }) => !isStopWord(folded) && !FRAMING.test(folded)).map(({ term }) => term),
  );
}

/** As few passages as cover the most terms; null if they do not bear the terms out. */
function support(terms: Set<string>, asked: Set<string>, candidates: Evidence[]): Excerpt[] | null {
  const chosen: Excerpt[] = [];
  let missing = terms;
  for (;;) {
    const gain = (evidence: Evidence): number => missing.intersection(evidence.terms).size;
    const [best] = candidates.toSorted((a, b) => gain(b) - gain(a));
    // One stray word does not earn a further passage a citation; a number does.
    const hasNumber = best && [...missing.intersection(best.terms)].some(isNumber);
    if (!best || (gain(best) < (chosen.length === 0 ? 1 : 2) && !hasNumber)) break;
    chosen.push(best.passage);
    missing = missing.difference(best.terms);
  }
  // Repeating the question's words proves nothing either way, unless the sentence has no others.
  const own = terms.isSubsetOf(asked) ? terms : terms.difference(asked);
  const unsupported = own.intersection(missing);
  const holds = unsupported.size <= own.size * (1 - MIN_SUPPORT) && ![...missing].some(isNumber);
  return holds ? chosen : null;
}

function isNumber(term: string): boolean {
  return /^\p{Nd}/u.test(term);
}

function withMarkers(sentence: string, cited: Excerpt[]): string {
  const markers = [...new Set(cited.map(({ source }) => `[${source}]`))].join('');
  const words = sentence.trimEnd();
  const separator = words.endsWith('```') ? '\n' : ' ';
  return markers ? words + separator + markers + sentence.slice(words.length) : sentence;
}

/**
 * Makes the check for one answer's sentences. A sentence is tried against the sources it cites, then
 * against all of them, and is refused (null) if none bears it out.
 */
export function citationChecker(
  question: string,
  passages: Excerpt[],
): (sentence: string) => CheckedSentence | null {
  const asked = contentTerms(question);
  const evidence = passages.map((passage) => ({
    passage,
    terms: contentTerms(`${basename(passage.path)}\n${passage.text}`),
  }));

  return (sentence) => {
    const claimed = new Set<number>();
    const bare = sentence.replace(CODE_OR_MARKER, (_match, code?: string, marker?: string) => {
      for (const number of marker?.normalize('NFKC').match(/\d+/g) ?? []) claimed.add(Number(number));
      return code ?? '';
    });
    const terms = contentTerms(bare.replace(LIST_NUMBER, ''));
    if (terms.size === 0) return { text: bare.trim() ? bare : '', cited: [] };
    const citedEvidence = evidence.filter(({ passage }) => claimed.has(passage.source));
    const cited = support(terms, asked, citedEvidence) ?? support(terms, asked, evidence);
    return cited && { text: withMarkers(bare.replace(/^ +/, ''), cited), cited };
  };
}
