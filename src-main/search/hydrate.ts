import type { Excerpt, Hit, HitRef, PassageMatch } from '../contract/response.ts';
import type { Connection } from '../store/database.ts';
import { loadBlock, noteById } from '../store/note-reads.ts';
import { type Block, fileTitle, type StoredNote } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import { type Matcher, rangesOf } from '../text/matcher.ts';
import { countNewlines } from '../text/passages.ts';
import type { KeywordScores } from './keyword-scores.ts';
import type { MeaningScores } from './meaning-scores.ts';
import { bestSpot, describeSpot, pageOfLine, type Spot } from './snippets.ts';

export interface HydrationInput {
  db: Connection;
  matcher: Matcher;
  slotWeights: readonly number[];
  keywords: KeywordScores | null;
  meaning: MeaningScores | null;
  floor: number;
}

/** A passage of a source, with what Ask needs to place its sentences. */
export interface Evidence extends Excerpt {
  /** The note's title and the passage's heading. */
  context: string;
  pageStarts: number[];
}

/**
 * Shares of the query's words. A spot with less than `convincing` is a weaker lead than the passage that is
 * closest in meaning; if that passage has `enough`, no other is looked at.
 */
const SHARE = { convincing: 0.4, enough: 0.7 };
const NOTHING_TO_SHOW: PassageMatch = {
  line: 1,
  page: null,
  heading: null,
  snippet: { text: '', ranges: [] },
};

/** The places in a note that match best, the best first. This is the only step of a search that loads text. */
function findSpots(input: HydrationInput, note: StoredNote, most: number): Spot[] {
  const { db, matcher, slotWeights, keywords, meaning } = input;
  const ideal = keywords?.ideal ?? 0;
  const loaded = new Map<number, Block>();
  const load = (id: number): Block => loaded.get(id) ?? loaded.set(id, loadBlock(db, id)).get(id)!;
  const byMeaning = (meaning?.bestPassages(note.id, most) ?? [])
    .filter(({ cosine }) => cosine > input.floor)
    .map(({ passage }) => {
      const block = load(Math.floor(passage / PASSAGES_PER_BLOCK));
      return bestSpot(block, block.passages[passage % PASSAGES_PER_BLOCK], matcher, slotWeights);
    });
  const hasFewWords = (keywords?.bm25[note.id] ?? 0) < SHARE.convincing * ideal;
  const enough = byMeaning.slice(0, 1).filter(({ weight }) => hasFewWords || weight >= SHARE.enough * ideal);
  if (enough.length === most) return enough;
  const byWords: Spot[] = [];
  for (const block of bestBlocks(keywords, note, most).map(load)) {
    for (const passage of block.passages) {
      const spot = bestSpot(block, passage, matcher, slotWeights);
      if (spot.weight > 0) byWords.push(spot);
    }
  }
  byWords.sort((a, b) => b.weight - a.weight);
  const isConvincing = ({ weight }: Spot): boolean => weight >= SHARE.convincing * ideal;
  const spots = [...enough, ...byWords.filter(isConvincing), ...byMeaning, ...byWords];
  if (spots.length === 0) {
    const block = load(note.firstBlock);
    return block.passages.slice(0, 1).map((passage) => bestSpot(block, passage, matcher, slotWeights));
  }
  return spots
    .filter((spot, i) => spots.findIndex(({ passage }) => passage === spot.passage) === i)
    .slice(0, most);
}

function bestBlocks(
  keywords: KeywordScores | null,
  { firstBlock, blocks }: StoredNote,
  most: number,
): number[] {
  if (!keywords) return [];
  const { blockScores } = keywords;
  const matching: number[] = [];
  for (let id = firstBlock; id < firstBlock + blocks; id++) if (blockScores[id] > 0) matching.push(id);
  return matching.sort((a, b) => blockScores[b] - blockScores[a]).slice(0, most);
}

export function hydrate(input: HydrationInput, ref: HitRef, passages: number): Hit {
  const note = noteById(input.db, ref.id)!;
  const title = note.title ?? fileTitle(note.path);
  const [best = NOTHING_TO_SHOW, ...more] = findSpots(input, note, passages).map((spot) =>
    describeSpot(spot, note.pageStarts),
  );
  const hit: Hit = {
    ...ref,
    title,
    ...best,
    titleRanges: rangesOf(input.matcher.find(title)),
    date: new Date(note.date).toISOString(),
    tags: note.tags,
  };
  if (passages > 1) hit.morePassages = more;
  return hit;
}

/** The best passages of a source, whole. */
export function gatherEvidence(input: HydrationInput, ref: HitRef, source: number, most: number): Evidence[] {
  const note = noteById(input.db, ref.id)!;
  return findSpots(input, note, most).map(({ block, passage, text }) => {
    const line = block.line + countNewlines(block.text, 0, passage.start);
    return {
      source,
      path: note.path,
      line,
      page: pageOfLine(note.pageStarts, line),
      text,
      context: `${note.title ?? fileTitle(note.path)}\n${passage.heading}`,
      pageStarts: note.pageStarts,
    };
  });
}
