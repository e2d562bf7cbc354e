import type { Excerpt, Hit, HitRef, PassageMatch } from '../contract/response.ts';
import type { Connection } from '../store/database.ts';
import { loadBlock, noteById } from '../store/note-reads.ts';
import { type Block, fileTitle, type StoredNote } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import { type Match, type Matcher, rangesOf } from '../text/matcher.ts';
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

/** A spot with less of the query than this is a weaker lead than the passage that is closest in meaning. */
const CONVINCING_SHARE = 0.4;
const NOTHING_TO_SHOW: PassageMatch = {
  line: 1,
  page: null,
  heading: null,
  snippet: { text: '', ranges: [] },
};

/** The places in a note that match best, the best first. This is the only step of a search that loads text. */
function findSpots(input: HydrationInput, note: StoredNote, most: number): Spot[] {
  const { db, matcher, slotWeights, keywords, meaning } = input;
  const loaded = new Map<number, { block: Block; matches: Match[] }>();
  const load = (id: number): { block: Block; matches: Match[] } => {
    if (!loaded.has(id)) {
      const block = loadBlock(db, id);
      loaded.set(id, { block, matches: matcher.find(block.text) });
    }
    return loaded.get(id)!;
  };
  const byWords = bestBlocks(keywords, note, most)
    .map(load)
    .flatMap(({ block, matches }) =>
      block.passages.map((passage) => bestSpot(block, passage, matches, slotWeights)),
    )
    .filter((spot) => spot.weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const convincing = byWords.filter((spot) => spot.weight >= CONVINCING_SHARE * (keywords?.ideal ?? 0));
  if (convincing.length >= most) return convincing.slice(0, most);
  const byMeaning = (meaning?.bestPassages(note.id, most) ?? [])
    .filter(({ cosine }) => cosine > input.floor)
    .map(({ passage }) => {
      const { block, matches } = load(Math.floor(passage / PASSAGES_PER_BLOCK));
      return bestSpot(block, block.passages[passage % PASSAGES_PER_BLOCK], matches, slotWeights);
    });
  const spots = [...convincing, ...byMeaning, ...byWords];
  if (spots.length === 0) {
    const { block, matches } = load(note.firstBlock);
    return block.passages.slice(0, 1).map((passage) => bestSpot(block, passage, matches, slotWeights));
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
  return findSpots(input, note, most).map(({ block, passage }) => {
    const line = block.line + countNewlines(block.text, 0, passage.start);
    return {
      source,
      path: note.path,
      line,
      page: pageOfLine(note.pageStarts, line),
      text: block.text.slice(passage.start, passage.end),
      context: `${note.title ?? fileTitle(note.path)}\n${passage.heading}`,
      pageStarts: note.pageStarts,
    };
  });
}
