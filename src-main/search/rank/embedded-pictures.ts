import type { KeywordScores } from '../keyword/keyword-scores.ts';
import type { IndexView } from '../view.ts';

/** A picture that a note shows in its text, and the line on which it does. */
export interface ShownPicture {
  picture: number;
  line: number;
}

/** The picture itself stays just ahead. */
const SHARE = 0.95;
const MOST_PICTURES = 200;

/** Gives each note the keyword score of a picture that it embeds, where that is above its own. Returns those notes. */
export function lendPictureScores(view: IndexView, keywords: KeywordScores): Map<number, ShownPicture> {
  const { bm25 } = keywords;
  const lent = new Map<number, ShownPicture>();
  const added: number[] = [];
  const matching = view.pictures.filter((picture) => bm25[picture] > 0);
  keywords.refine(matching);
  const embeddings = matching
    .sort((a, b) => bm25[b] - bm25[a])
    .slice(0, MOST_PICTURES)
    .flatMap((picture) => view.links.incoming(picture).map((link) => ({ ...link, picture })))
    .filter(({ embeds }) => embeds);
  keywords.refine(embeddings.map(({ document }) => document));
  for (const { document, line, picture } of embeddings) {
    if (bm25[document] >= SHARE * bm25[picture]) continue;
    if (bm25[document] === 0) added.push(document);
    bm25[document] = SHARE * bm25[picture];
    lent.set(document, { picture, line });
  }
  if (added.length > 0) keywords.notes = Int32Array.from([...keywords.notes, ...added]);
  return lent;
}
