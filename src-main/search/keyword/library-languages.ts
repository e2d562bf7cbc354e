import type { Connection } from '../../store/database.ts';
import { matchBlocks, wordsStartingWith } from '../../store/keywords.ts';
import type { Language } from '../../text/language.ts';
import { type LanguageMark, markTerm } from '../../text/language-tally.ts';

/** What languages some blocks are in, as shares of them. */
export interface Profile {
  /** With no mark: English, or too little of another script to tell. */
  plain: number;
  /** Surely in another language, and not in English. */
  foreign: number;
  shares: Map<Language, number>;
}

const MOST_MARKS = 64;

/** Which blocks are marked as being in which language. A library in English has few marks or none. */
export class LibraryLanguages {
  readonly marks: LanguageMark[];
  private readonly db: Connection;
  /** Each set of marks that some block has. The first is the empty one. */
  private readonly sets: LanguageMark[][] = [[]];
  /** A query asks several times about each of its words. */
  private readonly profiles = new WeakMap<Int32Array, Profile>();
  private setOfBlock: Uint32Array | undefined;

  constructor(db: Connection) {
    this.db = db;
    const [terms] = wordsStartingWith(db, markTerm(''), MOST_MARKS);
    this.marks = terms.map((term) => term.slice(markTerm('').length) as LanguageMark);
  }

  /** Makes a test of whether a block has one of the marks. */
  having(marks: readonly LanguageMark[]): (block: number) => boolean {
    const setOfBlock = (this.setOfBlock ??= this.load());
    return (block) =>
      block < setOfBlock.length && this.sets[setOfBlock[block]].some((mark) => marks.includes(mark));
  }

  profile(blocks: Int32Array): Profile {
    if (!this.profiles.has(blocks)) this.profiles.set(blocks, this.tally(blocks));
    return this.profiles.get(blocks)!;
  }

  private tally(blocks: Int32Array): Profile {
    const setOfBlock = (this.setOfBlock ??= this.load());
    const counts = new Int32Array(this.sets.length);
    for (let i = 0; i < blocks.length; i++)
      counts[blocks[i] < setOfBlock.length ? setOfBlock[blocks[i]] : 0]++;
    const profile: Profile = { plain: 0, foreign: 0, shares: new Map() };
    this.sets.forEach((marks, set) => {
      if (counts[set] === 0) return;
      const share = counts[set] / blocks.length;
      // Where English is mixed with another language, a word that English notes use is the English.
      if (set === 0 || (marks.includes('en') && counts[0] > 0)) return void (profile.plain += share);
      const languages = marks.filter((mark) => mark !== 'unsure' && mark !== 'en');
      if (languages.length === marks.length) profile.foreign += share;
      for (const language of languages)
        profile.shares.set(language, (profile.shares.get(language) ?? 0) + share);
    });
    return profile;
  }

  private load(): Uint32Array {
    const { db, marks, sets } = this;
    const marked = marks.map((mark) => matchBlocks(db, { terms: [markTerm(mark)] }));
    const setOfBlock = new Uint32Array(1 + Math.max(0, ...marked.map((blocks) => blocks.at(-1) ?? 0)));
    marks.forEach((mark, i) => {
      const withMark: number[] = [];
      for (const block of marked[i]) {
        const set = setOfBlock[block];
        setOfBlock[block] = withMark[set] ??= sets.push([...sets[set], mark]) - 1;
      }
    });
    return setOfBlock;
  }
}
