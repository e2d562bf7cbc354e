import { fieldsById } from '../../store/note-reads.ts';
import { wordsOf } from '../../text/analyser.ts';
import { evidentLanguages, speakersOf } from '../../text/language.ts';
import { datedWithin } from '../filter/kinds.ts';
import { planKeywords } from '../keyword/keyword-plan.ts';
import { offersFor } from '../query/offers.ts';
import { parseQuery, type Query, replaced, type TextItem } from '../query/query.ts';
import type { IndexView } from '../view.ts';
import { FAVOUR, type Favoured } from './standings.ts';

/** Words for any note. A day's note is a journal though it never says so. */
const ANY_NOTE =
  /^(?:notes?|pages?|journals?|diary|entry|entries|daily|everything|anything|show|list|wrote|written|happened|notiz(?:en)?|tagebuch|eintrage?|notas?|diario|notities?|dagbo(?:e?k|g)|заметки|дневник)$/;

interface Picked {
  standing: Favoured['standing'];
  notes: readonly number[];
  /** The query without the words that picked them. */
  rest: TextItem[];
}

/** As a daily note is that was opened and never written in. */
function isBlank({ db, catalog }: IndexView, note: number): boolean {
  if (catalog.nameOnly[note]) return true;
  return catalog.facts.characters[note] === 0 && fieldsById(db, note, false).properties.length === 0;
}

function pick(view: IndexView, query: Query): Picked | null {
  if (query.date?.rest) {
    const notes = datedWithin(view, query.date.period).filter((note) => !isBlank(view, note));
    return { standing: 'dated', notes, rest: query.date.rest };
  }
  const offer = offersFor(view, query).find(({ meant }) => meant);
  if (!offer) return null;
  return { standing: 'described', notes: offer.meant!, rest: parseQuery(replaced(query, offer, '')).items };
}

/** As in "what did I do yesterday". */
function saysNothing(items: readonly TextItem[]): boolean {
  const words = items.flatMap(({ text }) => wordsOf(text));
  // "Car" is a function word too, but only in French.
  const languages = ['en', ...evidentLanguages(words)];
  return words.every(
    ({ folded, spelling }) =>
      ANY_NOTE.test(folded) || speakersOf(spelling).some((each) => languages.includes(each)),
  );
}

function blocksWithAnyWord({ lexicon }: IndexView, items: TextItem[], correct: boolean): Int32Array[] {
  return planKeywords(items, lexicon, correct)
    .clauses.filter(({ role }) => role === 'word')
    .flatMap(({ options }) => options.map(({ sequence }) => lexicon.holders(sequence).blocks));
}

/** They must match the other words too: a daily note does not match just by having the year in its name. */
export function favouredNotes(
  view: IndexView,
  query: Query,
  correct: boolean,
  closeCosine: number,
): Favoured | null {
  const picked = pick(view, query);
  if (!picked) return null;
  const { standing, notes, rest } = picked;
  const { size, noteOfBlock } = view.catalog;
  const isAllAsked = saysNothing(rest);
  const marks = new Uint8Array(size);
  for (const note of notes) marks[note] = isAllAsked ? FAVOUR.yes : FAVOUR.ifClose;
  for (const blocks of isAllAsked ? [] : blocksWithAnyWord(view, rest, correct)) {
    for (const block of blocks) {
      if (marks[noteOfBlock[block]] === FAVOUR.ifClose) marks[noteOfBlock[block]] = FAVOUR.yes;
    }
  }
  return { standing, marks, given: isAllAsked ? notes : [], closeCosine };
}
