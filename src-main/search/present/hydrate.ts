import { propertyText } from '../../contract/note.ts';
import type { Hit, HitRef, PassageMatch } from '../../contract/response.ts';
import { captionsOf, fieldsById, noteById } from '../../store/note-reads.ts';
import type { StoredNote } from '../../store/records.ts';
import { foldText } from '../../text/fold.ts';
import { rangesOf } from '../../text/matcher.ts';
import { kindOf } from '../filter/kinds.ts';
import type { Filter } from '../query/query.ts';
import { isConflictCopy } from '../rank/conflict-copies.ts';
import type { ShownPicture } from '../rank/embedded-pictures.ts';
import { NO_VECTOR } from '../rank/meaning-scores.ts';
import type { IndexView } from '../view.ts';
import { showAllProperties, showProperties, showReasons } from './reasons.ts';
import {
  bestStretch,
  describeSpot,
  pageOfLine,
  sentencesOf,
  SNIPPET_CHARACTERS,
  snippetOf,
  type Spot,
} from './snippets.ts';
import { findSpots, SLIGHT_SHARE, type SpotInput, WHOLE_SHARE } from './spots.ts';

export interface HydrationInput extends SpotInput {
  view: IndexView;
  filters: readonly Filter[];
  /** By the id of a note that has its words from a picture. */
  pictures: ReadonlyMap<number, ShownPicture>;
  sortedBy?: string;
}

/** The sentences of a passage that matches by meaning, each with the snippet to show if it proves the closest. */
export interface SentenceChoice {
  id: number;
  options: { sentence: string; match: PassageMatch }[];
}

/** Beside a very close match, one that is no more than this far from the floor to it is weak too. */
const WEAK_SHARE_OF_BEST = 0.45;

/** Finding the closest sentence takes longer than the search, so below a match by words few hits get it. */
const CLOSEST_SENTENCE = { among: 10, amongWords: 3 };

export const NOTHING_TO_SHOW: PassageMatch = {
  line: 1,
  page: null,
  heading: null,
  snippet: { text: '', ranges: [] },
  property: null,
};

/** A property, if it has more of the query than the text's best spot. An address is the last resort. */
function betterProperty(input: HydrationInput, id: number, weight: number): PassageMatch | null {
  const { db, catalog, keywords, wholeWeight } = input;
  if (weight >= WHOLE_SHARE * wholeWeight || keywords?.bm25[id] === 0) return null;
  // Properties are indexed with the first block, and addresses with all.
  const mayBeat = !keywords || WHOLE_SHARE * keywords.weightIn(catalog.firstBlocks[id]) > weight;
  if (!mayBeat && weight > 0) return null;
  const withAddresses = weight === 0 || catalog.blockCounts[id] === 1;
  return showProperties(fieldsById(db, id, withAddresses), input, weight);
}

/** The picture's words, at the line that shows the picture. */
function betterPicture(input: HydrationInput, id: number, weight: number): PassageMatch | null {
  const shown = input.pictures.get(id);
  const [spot] = shown ? findSpots(input, shown.picture, 1) : [];
  if (!shown || !spot || spot.weight <= weight) return null;
  const line = Math.max(1, shown.line);
  const page = pageOfLine(noteById(input.db, id)!.pageStarts, line);
  return { ...NOTHING_TO_SHOW, line, page, snippet: snippetOf(spot) };
}

/** The places for which the note passes the filters. */
function reasonsOf(input: HydrationInput, id: number, filters: readonly Filter[]): PassageMatch[] {
  const { view, db } = input;
  const passed = filters.filter(
    (filter) => kindOf(filter).reasons && view.filters.forAll([filter])!.passes(id),
  );
  if (passed.length === 0) return [];
  const note = noteById(db, id)!;
  const reasons = passed.flatMap((filter) => kindOf(filter).reasons!(view, filter, note));
  return showReasons(db, note, reasons, input).map(({ match }) => match);
}

/** What says better than the text's best spot why the note is a hit. */
function betterReasons(input: HydrationInput, id: number, spot: Spot | undefined): PassageMatch[] {
  const weight = spot?.weight ?? 0;
  const always = reasonsOf(
    input,
    id,
    input.filters.filter((filter) => kindOf(filter).isAlwaysShown),
  );
  if (always.length > 0) return always;
  const better = betterProperty(input, id, weight) ?? betterPicture(input, id, weight);
  if (better) return [better];
  const others = weight > 0 ? [] : reasonsOf(input, id, input.filters);
  if (others.length > 0 || spot) return others;
  return [showAllProperties(fieldsById(input.db, id, true), input) ?? []].flat();
}

function sentenceOptions(spot: Spot, pageStarts: readonly number[]): SentenceChoice['options'] {
  return sentencesOf(spot.text).map(([start, end]) => ({
    sentence: spot.text.slice(start, end).trim(),
    match: describeSpot(spot, pageStarts, start),
  }));
}

function sortValueOf({ properties }: StoredNote, by: string): Pick<Hit, 'sortValue'> {
  const property = properties.find(({ key }) => foldText(key) === foldText(by));
  return property && by.toLowerCase() !== 'date' ? { sortValue: propertyText(property) } : {};
}

/** Loads what the hits show. This is the only step of a search that reads the notes' text. */
export function hydrate(
  input: HydrationInput,
  refs: readonly HitRef[],
  passages: number,
): { hits: Hit[]; sentenceChoices: SentenceChoice[] } {
  const captions = captionsOf(
    input.db,
    refs.map(({ id }) => id),
  );
  const sentenceChoices: SentenceChoice[] = [];
  const { floor, closeCosine, meaning } = input;
  const weakBelow = Math.max(closeCosine, floor + WEAK_SHARE_OF_BEST * ((meaning?.top ?? 0) - floor));
  let hasHitByWords = false;
  const hits = refs.map(({ id, score, relevance, explain }, i) => {
    const { path, part, trail, type, nameOnly, title, tags, pageStarts, date } = captions[i];
    const spots = findSpots(input, id, passages, title);
    const [spot] = spots;
    const reasons = betterReasons(input, id, spot);
    const inText = spots.filter(({ weight }) => weight > 0 || reasons.length === 0);
    const matches = [...reasons, ...inText.map((each) => describeSpot(each, pageStarts))];
    const [match = NOTHING_TO_SHOW, ...more] = matches.filter(
      ({ line, property }, place) =>
        place < reasons.length ||
        !reasons.some((shown) => shown.line === line && shown.property === property),
    );

    const cosine = meaning?.cosineOf(id) ?? NO_VECTOR;
    const inTitle = bestStretch(title, input);
    const titleRanges = rangesOf(inTitle.matches);
    const hasWords = input.keywords
      ? input.keywords.bm25[id] > 0
      : match.snippet.ranges.length + titleRanges.length > 0;
    const isByMeaning =
      spot &&
      reasons.length === 0 &&
      cosine > floor &&
      Math.max(spot.weight, inTitle.weight) < SLIGHT_SHARE * input.wholeWeight;
    if (!isByMeaning) hasHitByWords = true;
    else if (spot.text.length > SNIPPET_CHARACTERS && (spot.weight === 0 || cosine >= closeCosine)) {
      const leads = i < (hasHitByWords ? CLOSEST_SENTENCE.amongWords : CLOSEST_SENTENCE.among);
      if (leads) sentenceChoices.push({ id, options: sentenceOptions(spot, pageStarts) });
    }
    return {
      id,
      path,
      part,
      trail,
      type,
      nameOnly,
      score,
      relevance,
      title,
      ...match,
      titleRanges,
      date: new Date(date).toISOString(),
      tags,
      conflictCopy: isConflictCopy(path),
      weak: !hasWords && cosine !== NO_VECTOR && cosine > floor && cosine < weakBelow,
      ...(input.sortedBy && sortValueOf(noteById(input.db, id)!, input.sortedBy)),
      ...(explain && { explain }),
      ...(passages > 1 && { morePassages: more.slice(0, passages - 1) }),
    };
  });
  return { hits, sentenceChoices };
}
