import { propertyText } from '../contract/note.ts';
import type { Evidence, EvidencePassage } from '../search/present/evidence.ts';
import { countLineEnds } from '../text/lines.ts';
import { inContext, ownWords } from './passages.ts';
import type { Keyword, Question } from './question.ts';
import { type Statement, statement, statementsOf } from './statements.ts';
import { Vocabulary } from './vocabulary.ts';

/** A statement that might answer the question. Its line is that of the note. */
export interface Candidate extends Statement {
  note: Evidence;
  /** Null for a property. */
  passage: EvidencePassage | null;
  /** As a model should read it, with what it needs from around it. */
  reading: string;
  /** The question's keywords that are not in it; nor in what it stands under or follows; nor in its note. */
  lacks: { itself: Keyword[]; nearby: Keyword[]; anywhere: Keyword[] };
}

const LONGEST_VALUE = 400;

function propertiesOf(note: Evidence): (Statement & { reading: string })[] {
  return note.properties.flatMap((property) => {
    const value = propertyText(property).slice(0, LONGEST_VALUE).toWellFormed();
    if (value === '') return [];
    const { key } = property;
    const reading = `The ${key.replaceAll(/[_-]/g, ' ')} of ${note.title} is ${value}.`;
    return {
      ...statement('property', { text: `${key}: ${value}`, line: 1 }, { bodyStart: key.length + 2 }),
      reading,
    };
  });
}

function statementsIn(note: Evidence, passage: EvidencePassage): (Statement & { reading: string })[] {
  const { block, start, end } = passage;
  const first = countLineEnds(block.text, 0, start);
  const lines: [number, number] = [first, first + countLineEnds(block.text, start, end)];
  const header = block.line > 1 ? (/^.*\t.*/.exec(note.opening)?.[0] ?? '') : '';
  return statementsOf(ownWords(note, block), block.headings, lines, header).map((each) => {
    const { text, speaker, under } = each;
    const spoken = speaker && !text.startsWith(speaker) ? `${speaker}: ${text}` : text;
    const reading = inContext(note, spoken, ...(under || passage.heading).split('\n'));
    return { ...each, line: block.line + each.line, reading };
  });
}

/** A journal is of its month without saying so. The time when a file was last saved tells nothing. */
function monthOf({ properties, title, date }: Evidence): string {
  const isDated = properties.some(({ key }) => key.toLowerCase() === 'date') || /\d{4}-\d\d-\d\d/.test(title);
  return isDated ? new Date(date).toLocaleDateString('en', { month: 'long', year: 'numeric' }) : '';
}

/** All that can be quoted of a note's best passages and its properties, each once. */
export function candidatesIn(note: Evidence, { keywords, wantsSteps }: Question): Candidate[] {
  const properties = propertiesOf(note);
  const blocks = new Set([note.opening, ...note.passages.map(({ block }) => block.text)]);
  const names = [note.title, ...note.labels, monthOf(note)];
  const whole = new Vocabulary(...names, ...properties.map(({ text }) => text), ...blocks);
  const anywhere = keywords.filter((word) => !whole.mentions(word));
  const labels = new Vocabulary(...names);
  // An attachment goes by its message's subject too, and a note by its folder or an alias.
  const title = new Vocabulary(note.title);
  const lacking = keywords.filter((word) => !title.mentions(word));
  const label = note.labels.find((each) => lacking.some((word) => new Vocabulary(each).mentions(word)));
  const found = [
    ...note.passages.flatMap((passage) => statementsIn(note, passage).map((each) => ({ ...each, passage }))),
    ...properties.map((each) => ({ ...each, passage: null })),
  ];
  const seen = new Set<string>();
  return found
    .filter(({ text }) => !seen.has(text) && seen.add(text))
    .flatMap((each) => {
      const own = new Vocabulary(each.speaker, each.text);
      const around = new Vocabulary(each.reading, each.previous);
      const itself = keywords.filter((word) => !own.mentions(word));
      const nearby = itself.filter((word) => !around.mentions(word) && !labels.mentions(word));
      if (each.kind === 'list' && !wantsSteps) {
        // Words from different items must not add up to an answer. Each item is a candidate too.
        const lead = new Vocabulary(note.title, each.under, each.text.slice(0, each.bodyStart));
        const hasItems = each.text.includes('\n', each.bodyStart);
        if (hasItems && keywords.some((word) => own.mentions(word) && !lead.mentions(word))) return [];
      }
      const isLabelled = label && itself.some((word) => !around.mentions(word) && labels.mentions(word));
      return {
        ...each,
        reading: isLabelled ? `${label}. ${each.reading}` : each.reading,
        note,
        lacks: { itself, nearby, anywhere },
      };
    });
}
