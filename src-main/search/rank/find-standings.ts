import { extname } from 'node:path';
import { documentsNamed } from '../../store/finding-reads.ts';
import { fileTitle } from '../../store/records.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import { plainText, type Query } from '../query/query.ts';
import type { IndexView } from '../view.ts';
import { favouredNotes } from './favoured-notes.ts';
import { type Lesser, TEMPLATE_WORD } from './lesser-notes.ts';
import { Standings } from './standings.ts';

/** More lesser notes than this are a crowd, as a vault's pasted pictures are, and none of them is the one asked for. */
const FEW = 5;
/** Of the best cosine: a favoured note that is this close matches, even where none is close. */
const NEAR_TOP = 0.85;
const LESSER_SHARE = { usual: 0.5, inCrowd: 0.15, ofWeakestReal: 0.95 };

/** The notes whose title, alias or file name is the query. */
function notesNamed(view: IndexView, query: Query, lesserKind: (note: number) => Lesser | null): Set<number> {
  const text = plainText(query);
  if (text === '' || query.items[0].kind === 'terms') return new Set();
  const type = extname(text).slice(1).toLowerCase();
  const withType = type
    ? documentsNamed(view.db, fileTitle(text)).filter((id) => view.catalog.facts.types[id] === type)
    : [];
  const named = [...documentsNamed(view.db, text), ...(/[\\/]/.test(text) ? [] : withType)];
  const files = named.filter((id) => lesserKind(id) === 'name-only');
  // A conflict copy has its original's title, and Templates/Meeting.md is not the meeting.
  return new Set([...named.filter((id) => lesserKind(id) === null), ...(files.length <= FEW ? files : [])]);
}

/**
 * A lesser note ranks below every real one that has all the query's words. Where only a few lesser notes have them
 * all, they are what was asked for, unless they are empty templates. `alpha` is the keyword share.
 */
function lesserShares(
  view: IndexView,
  withAllWords: readonly number[],
  keywords: KeywordScores | null,
  alpha: number,
): (note: number) => number {
  keywords?.refine(withAllWords);
  let weakest = Infinity;
  for (const note of withAllWords) {
    const keyword = keywords ? keywords.bm25[note] / keywords.top : 0;
    if (keyword < weakest && view.lesserKind(note) === null) weakest = keyword;
  }
  if (weakest < Infinity) {
    const share = Math.min(
      LESSER_SHARE.usual,
      LESSER_SHARE.ofWeakestReal * alpha * weakest || LESSER_SHARE.usual,
    );
    return () => share;
  }
  if (withAllWords.length > FEW) return () => LESSER_SHARE.inCrowd;
  return (note) => {
    const kind = view.lesserKind(note);
    if (kind !== 'template' && withAllWords.includes(note)) return 1;
    return kind === 'conflict-copy' ? LESSER_SHARE.usual : LESSER_SHARE.inCrowd;
  };
}

interface Asked {
  query: Query;
  correct: boolean;
  keywords: KeywordScores | null;
  alpha: number;
  /** Called only if a lesser note is about to be a hit. */
  withAllWords(): number[];
  closeCosine: number;
  topCosine: number;
}

export function findStandings(view: IndexView, asked: Asked): Standings {
  const { query, keywords, alpha } = asked;
  const asksForTemplate = TEMPLATE_WORD.test(plainText(query));
  const lesserKind = (note: number): Lesser | null =>
    asksForTemplate && view.lesserKind(note) === 'template' ? null : view.lesserKind(note);
  let shareOf: ((note: number) => number) | undefined;
  return new Standings(
    {
      named: notesNamed(view, query, lesserKind),
      favoured: favouredNotes(
        view,
        query,
        asked.correct,
        Math.min(asked.closeCosine, NEAR_TOP * asked.topCosine),
      ),
      lesserKind,
      lesserShare: (note) => (shareOf ??= lesserShares(view, asked.withAllWords(), keywords, alpha))(note),
    },
    view.catalog.size,
  );
}
