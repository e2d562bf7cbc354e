import type { Hit, HitRef, PassageMatch } from '../../contract/response.ts';
import type { Connection } from '../../store/database.ts';
import { captionsOf, loadBlock } from '../../store/note-reads.ts';
import type { Block } from '../../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../../store/schema.ts';
import { type Matcher, rangesOf } from '../../text/matcher.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import { isConflictCopy } from '../rank/conflict-copies.ts';
import type { MeaningScores } from '../rank/meaning-scores.ts';
import { bestSpot, describeSpot, type Spot } from './snippets.ts';

export interface HydrationInput {
  db: Connection;
  catalog: Catalog;
  matcher: Matcher;
  clauseWeights: readonly number[];
  keywords: KeywordScores | null;
  meaning: MeaningScores | null;
  floor: number;
}

/**
 * Shares of the query's words. A spot with less than `convincing` is a weaker lead than the passage that is
 * closest in meaning; if that passage has `enough`, no other is looked at.
 */
const SHARE = { convincing: 0.4, enough: 0.7, all: 0.99 };
const NOTHING_TO_SHOW: PassageMatch = {
  line: 1,
  page: null,
  heading: null,
  snippet: { text: '', ranges: [] },
  property: null,
};

/** The places in a note that match best, the best first. This is the only step of a search that loads text. */
export function findSpots(input: HydrationInput, note: number, most: number): Spot[] {
  const { db, catalog, matcher, clauseWeights, keywords, meaning } = input;
  const ideal = keywords?.ideal ?? 0;
  const loaded = new Map<number, Block>();
  const load = (id: number): Block => loaded.get(id) ?? loaded.set(id, loadBlock(db, id)).get(id)!;
  const byMeaning = (meaning?.bestPassages(note, most) ?? [])
    .filter(({ cosine }) => cosine > input.floor)
    .flatMap(({ passage }) => {
      const block = load(Math.floor(passage / PASSAGES_PER_BLOCK));
      // A card stands for the note's opening.
      const shown = block.passages[passage % PASSAGES_PER_BLOCK] ?? block.passages[0];
      return shown ? bestSpot(block, shown, matcher, clauseWeights) : [];
    });
  const hasFewWords = (keywords?.bm25[note] ?? 0) < SHARE.convincing * ideal;
  const enough = byMeaning.slice(0, 1).filter(({ weight }) => hasFewWords || weight >= SHARE.enough * ideal);
  if (enough.length === most) return enough;
  const byWords: Spot[] = [];
  const possible = clauseWeights.reduce((sum, weight) => sum + weight, 0);
  for (const block of bestBlocks(input, note, most).map(load)) {
    for (const passage of block.passages) {
      const spot = bestSpot(block, passage, matcher, clauseWeights);
      if (most === 1 && spot.weight > SHARE.all * possible) return [spot];
      if (spot.weight > 0) byWords.push(spot);
    }
  }
  byWords.sort((a, b) => b.weight - a.weight);
  const isConvincing = ({ weight }: Spot): boolean => weight >= SHARE.convincing * ideal;
  const spots = [...enough, ...byWords.filter(isConvincing), ...byMeaning, ...byWords];
  if (spots.length === 0) {
    const block = load(catalog.firstBlocks[note]);
    return block.passages.slice(0, 1).map((passage) => bestSpot(block, passage, matcher, clauseWeights));
  }
  return spots
    .filter((spot, i) => spots.findIndex(({ passage }) => passage === spot.passage) === i)
    .slice(0, most);
}

function bestBlocks({ keywords, catalog }: HydrationInput, note: number, most: number): number[] {
  if (!keywords) return [];
  const { blockScores } = keywords;
  const matching: number[] = [];
  for (let id = catalog.firstBlocks[note], end = id + catalog.blockCounts[note]; id < end; id++) {
    if (blockScores[id] > 0) matching.push(id);
  }
  return matching.sort((a, b) => blockScores[b] - blockScores[a]).slice(0, most);
}

export function hydrate(input: HydrationInput, refs: readonly HitRef[], passages: number): Hit[] {
  const captions = captionsOf(
    input.db,
    refs.map(({ id }) => id),
  );
  return refs.map(({ id, path, score, relevance, explain }, i) => {
    const { part, trail, type, nameOnly, title, tags, pageStarts } = captions[i];
    const matches = findSpots(input, id, passages).map((spot) => describeSpot(spot, pageStarts));
    const { line, page, heading, snippet, property } = matches[0] ?? NOTHING_TO_SHOW;
    const titleRanges = rangesOf(input.matcher.find(title));
    const date = new Date(captions[i].date).toISOString();
    const hit: Hit = {
      id,
      path,
      part,
      trail,
      type,
      nameOnly,
      score,
      relevance,
      title,
      line,
      page,
      heading,
      snippet,
      property,
      conflictCopy: isConflictCopy(path),
      weak: false,
      titleRanges,
      date,
      tags,
    };
    if (explain) hit.explain = explain;
    if (passages > 1) hit.morePassages = matches.slice(1);
    return hit;
  });
}
