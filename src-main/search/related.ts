import { dirname } from 'node:path';
import { DEFAULTS } from '../contract/request.ts';
import { meanDirection } from '../runtime/vector-math.ts';
import { notesBelow } from '../store/finding-reads.ts';
import { knownWords } from '../store/keywords.ts';
import { loadBlocks, noteById } from '../store/note-reads.ts';
import { type StoredNote, titleOf } from '../store/records.ts';
import { vectorsOf } from '../store/vector-reads.ts';
import { wordsOf } from '../text/analyser.ts';
import { isStopWord } from '../text/language.ts';
import type { Query } from './query/query.ts';
import { type ModelTraits, retrieve } from './retrieve.ts';
import type { IndexView } from './view.ts';

/** What a note is about, as a query for the notes like it. */
export interface Likeness {
  query: Query;
  vector: Float32Array | null;
  /** The note without its template, when the stored vectors would be mostly template. */
  ownText: string | null;
}

const BLOCKS_READ = 4;
const PASSAGES_AVERAGED = 32;
const TELLING_WORDS = 10;
const MOST_WORDS_WEIGHED = 200;
const OWN_TEXT_CHARACTERS = 800;
/** A line that this many of the nearest notes also have is from a template. */
const TEMPLATE = { neighbours: 10, sharedBy: 4 };

/** Lines, with a label such as "Mood:" apart from its value. */
const piecesOf = (text: string): string[] =>
  text.split(/\n+|(?<=:)\s+/).filter((piece) => /\p{L}/u.test(piece));
const shapeOf = (piece: string): string => piece.toLowerCase().replace(/[\s\d[\]]+|(?<=\[)x/g, '');

function readText(view: IndexView, note: StoredNote): string {
  return loadBlocks(view.db, note, BLOCKS_READ).reduce((all, block) => all + block.text, '');
}

/** The words that are frequent in the text and rare elsewhere. */
function tellingWords(view: IndexView, text: string): string[] {
  const counts = new Map<string, number>();
  let previous = '';
  for (const { folded, unspaced } of wordsOf(text)) {
    const word = unspaced && previous ? previous + folded : folded;
    previous = unspaced ? folded : '';
    if (word.length > 1 && !isStopWord(word) && /\D/.test(word))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const frequent = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_WORDS_WEIGHED);
  const [words, totals] = knownWords(
    view.db,
    frequent.map(([word]) => word),
  );
  const totalOf = new Map(words.map((word, i) => [word, totals[i]]));
  return frequent
    .filter(([word, count]) => (totalOf.get(word) ?? Infinity) > count)
    .map(([word, count]) => {
      const rarity = Math.log(1 + (4 * view.catalog.blocks) / (totalOf.get(word) ?? view.catalog.blocks));
      return { word, worth: (1 + Math.log(count)) * rarity };
    })
    .sort((a, b) => b.worth - a.worth)
    .slice(0, TELLING_WORDS)
    .map(({ word }) => word);
}

function queryFor(view: IndexView, note: StoredNote, text: string): Query {
  return {
    text: '',
    filters: [],
    items: [{ kind: 'terms', text: tellingWords(view, text).join(' ') }],
    constraints: [{ kind: 'not', constraint: { kind: 'note', id: note.id } }, { kind: 'readable' }],
  };
}

export function likenessOf(view: IndexView, note: StoredNote, model: ModelTraits): Likeness {
  const title = titleOf(note);
  const text = readText(view, note);
  const hasVectors = view.db.whyNoVectors() === null && view.mirrorFor(model.fingerprint) !== null;
  const vector = hasVectors ? meanDirection(vectorsOf(view.db, note, PASSAGES_AVERAGED)) : null;
  const query = queryFor(view, note, `${title}\n${text}`);

  const { hits } = retrieve(view, {
    query,
    vector,
    model,
    mode: vector ? 'vector' : 'fts',
    weights: DEFAULTS.weights,
    limit: TEMPLATE.neighbours,
    refs: true,
    explain: false,
    passages: 1,
    correct: false,
  });
  // Notes made from one template tend to lie side by side, too.
  const siblings = notesBelow(view.db, dirname(note.path), note.id, TEMPLATE.neighbours);
  const sharedBy = new Map<string, number>();
  for (const id of new Set([...hits.map((hit) => hit.id), ...siblings])) {
    for (const shape of new Set(piecesOf(readText(view, noteById(view.db, id)!)).map(shapeOf))) {
      sharedBy.set(shape, (sharedBy.get(shape) ?? 0) + 1);
    }
  }
  const own = piecesOf(text).filter((piece) => (sharedBy.get(shapeOf(piece)) ?? 0) < TEMPLATE.sharedBy);
  const ownText = own.join('\n');
  if (ownText.length >= 0.85 * piecesOf(text).join('\n').length) {
    return { query, vector, ownText: vector ? null : `${title}\n${ownText}`.slice(0, OWN_TEXT_CHARACTERS) };
  }
  return {
    query: queryFor(view, note, ownText),
    vector: null,
    ownText: ownText.slice(0, OWN_TEXT_CHARACTERS) || null,
  };
}
