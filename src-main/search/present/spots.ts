import type { Connection } from '../../store/database.ts';
import { loadBlock } from '../../store/note-reads.ts';
import type { Block } from '../../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../../store/schema.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import type { MeaningScores } from '../rank/meaning-scores.ts';
import { bestSpot, byMerit, type Sought, type Spot } from './snippets.ts';

export interface SpotInput extends Sought {
  db: Connection;
  catalog: Catalog;
  /** The weight of all the query's words together. */
  wholeWeight: number;
  keywords: KeywordScores | null;
  meaning: MeaningScores | null;
  /** From this cosine up a passage matches, and from this one it is close. */
  floor: number;
  closeCosine: number;
}

/** Less of the query's words than this is a weaker lead than a passage that is close in meaning. */
export const SLIGHT_SHARE = 0.25;
export const WHOLE_SHARE = 0.999;
/** The best-scored block need not have the words closest together, so its near equals are read too. */
const RUNNERS_UP = { blocks: 2, share: 0.7 };

function bestBlocks({ keywords, catalog }: SpotInput, note: number, most: number): number[] {
  if (!keywords) return [];
  const { blockScores } = keywords;
  const matching: number[] = [];
  for (let id = catalog.firstBlocks[note], end = id + catalog.blockCounts[note]; id < end; id++) {
    if (blockScores[id] > 0) matching.push(id);
  }
  return matching
    .sort((a, b) => blockScores[b] - blockScores[a])
    .slice(0, most + RUNNERS_UP.blocks)
    .filter((id, i) => i < most || blockScores[id] >= RUNNERS_UP.share * blockScores[matching[0]]);
}

/** The places in a note's text that match, the best first. Its opening, if none does. */
export function findSpots(input: SpotInput, note: number, most: number, title?: string): Spot[] {
  const { db, catalog, meaning, wholeWeight } = input;
  const loaded = new Map<number, Block>();
  const load = (id: number): Block => loaded.get(id) ?? loaded.set(id, loadBlock(db, id)).get(id)!;
  const isPerfect = ({ weight, breaks }: Spot): boolean => weight > WHOLE_SHARE * wholeWeight && breaks === 0;

  const closest = (meaning?.bestPassages(note, most) ?? []).filter(({ cosine }) => cosine > input.floor);
  const byMeaning = closest.flatMap(({ passage: id }) => {
    const block = load(Math.floor(id / PASSAGES_PER_BLOCK));
    // What follows a block's passages is its cards, which are not in the text.
    const passage = block.passages[id % PASSAGES_PER_BLOCK];
    return passage ? bestSpot(block, passage, input, title) : [];
  });
  if (most === 1 && byMeaning.some(isPerfect)) return byMeaning;

  // Of two places with the same words, the closer in meaning stays ahead.
  const byWords = byMeaning.filter(({ weight }) => weight > 0);
  for (const id of bestBlocks(input, note, most)) {
    // The index says how much of the query a block holds, so one that can show no more is not read.
    const held = Math.min(wholeWeight, input.keywords!.weightIn(id));
    const showsAll = ({ weight, breaks }: Spot): boolean => weight > WHOLE_SHARE * held && breaks === 0;
    if (most === 1 && byWords.some((spot) => showsAll(spot) || WHOLE_SHARE * spot.weight > held)) continue;
    for (const passage of load(id).passages) {
      const spot = bestSpot(load(id), passage, input, title);
      if (most === 1 && isPerfect(spot)) return [spot];
      if (spot.weight > 0) byWords.push(spot);
      if (most === 1 && showsAll(spot)) break;
    }
  }
  byWords.sort(byMerit);
  const isClose = closest.length > 0 && closest[0].cosine >= input.closeCosine;
  const leading = byWords.filter(({ weight }) => !isClose || weight >= SLIGHT_SHARE * wholeWeight);
  const spots = [...leading.slice(0, 1), ...byMeaning.slice(0, 1), ...leading, ...byMeaning, ...byWords];
  if (spots.length === 0 && catalog.blockCounts[note] > 0) {
    const block = load(catalog.firstBlocks[note]);
    return block.passages.slice(0, 1).map((passage) => bestSpot(block, passage, input, title));
  }
  return [...new Map(spots.map((spot) => [spot.passage, spot])).values()].slice(0, most);
}
