import { stem } from 'porter2';

/** Words that state no fact: grammar, and what a model says about its sources. */
const FILLER = new Set(
  `a about according also an and answer are as at be because been but by can could did do does for from
  had has have he her his how i if in is it its mention mentions my no not note notes of on or our passage
  passages said say says she should so state states than that the their them then there these they this to
  was we were what when where which who why will with would yes you your`.split(/\s+/),
);

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The words of a text that carry its facts, in a form that ignores case and word endings. */
export function contentTerms(text: string): Set<string> {
  const terms = new Set<string>();
  for (const { segment, isWordLike } of segmenter.segment(text.normalize('NFKC').toLowerCase())) {
    if (isWordLike && !FILLER.has(segment)) terms.add(stem(segment.replaceAll(',', '')));
  }
  return terms;
}
