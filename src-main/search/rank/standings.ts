import type { Standing } from '../../contract/response.ts';
import type { Lesser } from './lesser-notes.ts';

/** A part of the scale from 0 to 1. Both channels of a note are fitted into it, and so its relevance is too. */
export interface Band {
  low: number;
  high: number;
}

export const within = ({ low, high }: Band, signal: number): number => low + (high - low) * signal;

/** The notes that the query picks out in words: by their date, or as a filter would. */
export interface Favoured {
  standing: 'dated' | 'described';
  /** By note id: one of `FAVOUR`. */
  marks: Uint8Array;
  /** Those that match by that alone, as the query asks for nothing else. */
  given: readonly number[];
  /** One that has none of the query's other words needs this cosine. */
  closeCosine: number;
}

export interface StandingsInput {
  /** The notes that are called exactly what was asked. */
  named: ReadonlySet<number>;
  favoured: Favoured | null;
  lesserKind(note: number): Lesser | null;
  /** The share of the ordinary scale that a lesser note gets. */
  lesserShare(note: number): number;
}

export const FAVOUR = { no: 0, ifClose: 1, yes: 2 };
const LOW = { named: 0.9, favoured: 0.5 };
const GAP = 0.01;

/**
 * Some notes come before or after the rest, however well those match. They get their own band of the scale, so the
 * score still orders the hits. In a query that has none of them, every note has the whole scale.
 */
export class Standings {
  /** No note is above the ordinary ones. */
  readonly isFlat: boolean;
  /** The notes that match whatever their scores: by their name, or by being all that was asked for. */
  readonly given: number[];
  private readonly givenSet: Set<number>;
  private readonly input: StandingsInput;
  private readonly bands: Record<'named' | 'favoured' | 'ordinary', Band>;
  /** Of the notes that have been examined. */
  private readonly lesser = new Map<number, { kind: Lesser; band: Band }>();
  /** By note id. Every note is looked up, and a set would take longer than the rest of its bound. */
  private readonly isNamed: Uint8Array;

  constructor(input: StandingsInput, size: number) {
    this.input = input;
    this.isNamed = new Uint8Array(size);
    for (const note of input.named) this.isNamed[note] = 1;
    this.givenSet = new Set([...input.named, ...(input.favoured?.given ?? [])]);
    this.given = [...this.givenSet];
    const belowNamed = input.named.size > 0 ? LOW.named - GAP : 1;
    this.bands = {
      named: { low: LOW.named, high: 1 },
      favoured: { low: LOW.favoured, high: belowNamed },
      ordinary: { low: 0, high: input.favoured ? LOW.favoured - GAP : belowNamed },
    };
    this.isFlat = this.bands.ordinary.high === 1;
  }

  isGiven(note: number): boolean {
    return this.givenSet.size > 0 && this.givenSet.has(note);
  }

  /** Finds out whether it is a lesser note, which only ever lowers it. True if that is news. */
  examine(note: number): boolean {
    if (this.lesser.has(note)) return false;
    const kind = this.input.named.has(note) ? null : this.input.lesserKind(note);
    if (kind === null) return false;
    this.lesser.set(note, {
      kind,
      band: { low: 0, high: this.bands.ordinary.high * this.input.lesserShare(note) },
    });
    return true;
  }

  isKnownLesser(note: number): boolean {
    return this.lesser.has(note);
  }

  /** With a bound for the cosine, the band is a bound too. */
  bandOf(note: number, cosine: number): Band {
    const lesser = this.lesser.size > 0 ? this.lesser.get(note) : undefined;
    return lesser?.band ?? this.liftedBandOf(note, cosine);
  }

  standingOf(note: number, cosine: number): Standing | null {
    const band = this.liftedBandOf(note, cosine);
    const lifted =
      band === this.bands.favoured
        ? this.input.favoured!.standing
        : band === this.bands.named
          ? 'named'
          : null;
    return this.lesser.get(note)?.kind ?? lifted;
  }

  private liftedBandOf(note: number, cosine: number): Band {
    const { bands } = this;
    const { favoured } = this.input;
    if (this.isNamed[note] === 1) return bands.named;
    if (favoured === null || favoured.marks[note] === FAVOUR.no) return bands.ordinary;
    return favoured.marks[note] === FAVOUR.yes || cosine >= favoured.closeCosine
      ? bands.favoured
      : bands.ordinary;
  }
}
