import { LRUCache } from 'lru-cache';
import { loadBlock, noteById } from '../../store/note-reads.ts';
import { namesOf, valuesOf } from '../../store/records.ts';
import { wordsOf } from '../../text/analyser.ts';
import { Matcher } from '../../text/matcher.ts';
import { remember } from '../keyword/remember.ts';
import { blocksWith } from '../keyword/ways.ts';
import { type Constraint, isText, type TextItem } from '../query/query.ts';
import type { IndexView } from '../view.ts';
import { kindOf } from './kinds.ts';

/** Which notes a query lets through. */
export interface NoteFilter {
  /** By note id: 0 for a note that is sure to fail. */
  mayPass: Uint8Array;
  /** The last word. It may read the note's text, so it is asked only of notes that are about to be hits. */
  passes(note: number): boolean;
  /** Whether `mayPass` is the last word too. */
  isCertain: boolean;
}

const certain = (mayPass: Uint8Array): NoteFilter => ({
  mayPass,
  passes: (note) => mayPass[note] === 1,
  isCertain: true,
});

/** Compiles constraints into filters, and remembers them for as long as the notes do not change. */
export class Filters {
  private readonly view: IndexView;
  private readonly cache = new LRUCache<string, NoteFilter>({ max: 32 });

  constructor(view: IndexView) {
    this.view = view;
  }

  forAll(constraints: readonly Constraint[]): NoteFilter | null {
    return constraints.length > 0 ? this.combine(constraints, 'every') : null;
  }

  private combine(constraints: readonly Constraint[], rule: 'every' | 'some'): NoteFilter {
    const parts = constraints.map((part) =>
      remember(this.cache, JSON.stringify(part), () => this.compile(part)),
    );
    if (parts.length === 1) return parts[0];
    const mayPass = parts[0].mayPass.slice();
    for (const { mayPass: other } of parts.slice(1)) {
      for (let id = 0; id < mayPass.length; id++) {
        mayPass[id] = rule === 'every' ? mayPass[id] & other[id] : mayPass[id] | other[id];
      }
    }
    return {
      mayPass,
      passes: (note) => parts[rule]((part) => part.passes(note)),
      isCertain: parts.every((part) => part.isCertain),
    };
  }

  private compile(constraint: Constraint): NoteFilter {
    switch (constraint.kind) {
      case 'any':
        return this.combine(constraint.constraints, 'some');
      case 'not': {
        const inner = this.compile(constraint.constraint);
        if (inner.isCertain) return certain(inner.mayPass.map((bit) => 1 - bit));
        return {
          mayPass: inner.mayPass.map(() => 1),
          passes: (note) => !inner.passes(note),
          isCertain: false,
        };
      }
      case 'note':
        return this.only([constraint.id]);
      case 'readable':
        return certain(this.view.catalog.nameOnly.map((bit) => 1 - bit));
      default:
        if (isText(constraint)) return this.holding(constraint);
        return this.only(kindOf(constraint).select(this.view, constraint));
    }
  }

  private only(notes: readonly number[]): NoteFilter {
    const mayPass = new Uint8Array(this.view.catalog.size);
    for (const note of notes) mayPass[note] = 1;
    return certain(mayPass);
  }

  /** A note also holds the words of a picture that it embeds. */
  private holding(item: TextItem): NoteFilter {
    const { catalog, lexicon, links, pictures } = this.view;
    const blocks = blocksWith(item, lexicon);
    const own = this.only(blocks.flatMap((block) => catalog.noteOfBlock[block] || []));
    const embeddings = pictures
      .filter(own.passes)
      .flatMap((picture) =>
        links.incoming(picture).flatMap(({ document, embeds }) => (embeds ? { document, picture } : [])),
      );
    const picturesOf = Map.groupBy(embeddings, ({ document }) => document);
    const mayPass = own.mayPass.slice();
    for (const note of picturesOf.keys()) mayPass[note] = 1;
    if (item.kind !== 'phrase') return certain(mayPass);

    // The index holds stems, and a phrase means these very words.
    const words = wordsOf(item.text);
    const matcher = new Matcher([
      { terms: words.map(({ term }) => term), spellings: words.map(({ folded }) => folded), clause: 0 },
    ]);
    const matching = new Set(blocks);
    const spellsOut = (note: number): boolean => own.passes(note) && this.isSpeltOut(note, matcher, matching);
    const passes = (note: number): boolean =>
      spellsOut(note) || (picturesOf.get(note) ?? []).some(({ picture }) => spellsOut(picture));
    return { mayPass, passes, isCertain: false };
  }

  private isSpeltOut(id: number, matcher: Matcher, matching: Set<number>): boolean {
    const { db } = this.view;
    const note = noteById(db, id)!;
    const holds = (text: string): boolean => matcher.find(text).length > 0;
    if ([...namesOf(note), ...note.tags, ...valuesOf(note), ...note.addresses].some(holds)) return true;
    for (let block = note.firstBlock, end = block + note.blocks; block < end; block++) {
      if (!matching.has(block)) continue;
      const { text } = loadBlock(db, block);
      if (holds(text) || (block + 1 < end && holds(text + loadBlock(db, block + 1).text))) return true;
    }
    return false;
  }
}
