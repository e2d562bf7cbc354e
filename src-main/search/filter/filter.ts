import { LRUCache } from 'lru-cache';
import type { Connection } from '../../store/database.ts';
import { matchBlocks, type TermSequence } from '../../store/keywords.ts';
import { loadBlock, noteById } from '../../store/note-reads.ts';
import { namesOf, valuesOf } from '../../store/records.ts';
import { wordsOf } from '../../text/analyser.ts';
import { Matcher } from '../../text/matcher.ts';
import type { Catalog } from '../catalog.ts';
import type { Labels } from './labels.ts';
import { type Lexicon, remember } from '../keyword/lexicon.ts';
import type { Constraint, TextItem } from '../query/query.ts';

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
  private readonly db: Connection;
  private readonly catalog: Catalog;
  private readonly labels: Labels;
  private readonly lexicon: Lexicon;
  private readonly cache = new LRUCache<string, NoteFilter>({ max: 32 });

  constructor(db: Connection, catalog: Catalog, labels: Labels, lexicon: Lexicon) {
    this.db = db;
    this.catalog = catalog;
    this.labels = labels;
    this.lexicon = lexicon;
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
    const { catalog } = this;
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
      case 'after':
        return this.only(catalog.ids.filter((id) => catalog.facts.dates[id] >= constraint.time));
      case 'before':
        return this.only(catalog.ids.filter((id) => catalog.facts.dates[id] < constraint.time));
      case 'tag':
        return this.only(this.labels.withTag(constraint.value));
      case 'ext':
        return this.only(this.labels.withExtension(constraint.value));
      case 'path':
        return this.only(this.labels.withPath(constraint.value));
      case 'title':
        return this.only(this.labels.withTitle(constraint.value));
      default:
        return this.holding(constraint);
    }
  }

  private only(notes: readonly number[]): NoteFilter {
    const mayPass = new Uint8Array(this.catalog.size);
    for (const note of notes) mayPass[note] = 1;
    return certain(mayPass);
  }

  private holding({ kind, text }: TextItem): NoteFilter {
    const words = wordsOf(text);
    const terms = words.map((word) => word.term);
    const last = words.at(-1);
    if (!last) return this.only([]);
    let sequences: TermSequence[] = [{ terms }];
    if (kind === 'prefix') {
      const stems = new Set(this.lexicon.completions(last.folded).map(({ term }) => term));
      sequences = [
        { terms: terms.with(-1, last.folded), prefix: true },
        ...[...stems]
          .filter((stem) => !stem.startsWith(last.folded))
          .map((stem) => ({ terms: terms.with(-1, stem) })),
      ];
    }
    const blocks = sequences.flatMap((sequence) => matchBlocks(this.db, sequence));
    const byStems = this.only(blocks.map((block) => this.catalog.noteOfBlock[block]));
    if (kind !== 'phrase') return byStems;
    // The index holds stems, and a phrase means these very words.
    const matcher = new Matcher([{ terms, spellings: words.map((word) => word.folded), clause: 0 }]);
    const matching = new Set(blocks);
    const passes = (note: number): boolean =>
      byStems.passes(note) && this.isSpeltOut(note, matcher, matching);
    return { mayPass: byStems.mayPass, passes, isCertain: false };
  }

  private isSpeltOut(id: number, matcher: Matcher, matching: Set<number>): boolean {
    const note = noteById(this.db, id)!;
    const holds = (text: string): boolean => matcher.find(text).length > 0;
    if ([...namesOf(note), ...note.tags, ...valuesOf(note)].some(holds)) return true;
    for (let block = note.firstBlock, end = block + note.blocks; block < end; block++) {
      if (!matching.has(block)) continue;
      const { text } = loadBlock(this.db, block);
      if (holds(text) || (block + 1 < end && holds(text + loadBlock(this.db, block + 1).text))) return true;
    }
    return false;
  }
}
