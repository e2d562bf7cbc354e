import { useEffect, useEffectEvent, useState } from 'react';
import type { Range } from '../../src-main/contract/response.ts';
import { api } from '../shared/api.ts';
import { sleep } from '../shared/pacing.ts';

/** A note in parts: the sections of a text, or the pages of a PDF. */
export interface Parts {
  count: number;
  textOf(part: number): string | Promise<string>;
}

/** Where a view opens: a stretch of one part's text. */
export interface Opening {
  part: number;
  start: number;
  end: number;
}

export interface Matches {
  rangesOf(part: number): Range[];
  /** The match in view, by its part and its place among that part's ranges. */
  current: { part: number; index: number } | null;
  /** Of the current match among all, from 1; 0 when there is none. */
  position: number;
  total: number;
  step(by: 1 | -1): void;
  /** Changes with each step, even one that comes round to the same match. Undefined before the first. */
  lastStep: object | undefined;
}

/** Small enough that a search never waits long behind one. */
const BATCH = { characters: 24_000, parts: 6, restMs: 12 };
const NONE: Range[] = [];

/** Finds the query's words part by part, beginning with the part on screen. */
function useRanges(parts: Parts, query: string, first: number): Range[][] {
  const [found, setFound] = useState({ parts, ranges: [] as Range[][] });
  const firstPart = useEffectEvent(() => first);
  useEffect(() => {
    let wanted = true;
    const start = firstPart();
    const waiting = query.trim()
      ? Array.from({ length: parts.count }, (_, at) => (start + at) % parts.count)
      : [];
    const ranges: Range[][] = [];
    async function find(): Promise<void> {
      do {
        const batch = new Map<number, string>();
        for (let size = 0; waiting.length > 0 && size < BATCH.characters && batch.size < BATCH.parts;) {
          const part = waiting.shift()!;
          batch.set(part, await parts.textOf(part));
          size += batch.get(part)!.length;
        }
        const replies = batch.size > 0 ? await api.highlight(query, [...batch.values()]) : [];
        if (!wanted) return;
        [...batch.keys()].forEach((part, at) => (ranges[part] = replies[at]));
        setFound({ parts, ranges: ranges.slice() });
        await sleep(BATCH.restMs);
      } while (wanted && waiting.length > 0);
    }
    // The note is readable without its highlights, and the results say what is wrong with a query.
    find().catch(() => wanted && setFound({ parts, ranges: [] }));
    return () => void (wanted = false);
  }, [parts, query]);
  return found.parts === parts ? found.ranges : [];
}

export function useMatches(parts: Parts, query: string, opening: Opening, goal: string): Matches {
  const ranges = useRanges(parts, query, opening.part);
  const [moved, setMoved] = useState<{ goal: string; parts: Parts; part: number; index: number }>();

  const rangesOf = (part: number) => ranges[part] ?? NONE;
  const countBefore = (part: number) => ranges.slice(0, part).reduce((sum, { length }) => sum + length, 0);
  const total = countBefore(parts.count);
  const earlier = rangesOf(opening.part).filter(([, end]) => end <= opening.start).length;
  const opensOnMatch = (rangesOf(opening.part)[earlier]?.[0] ?? Infinity) < opening.end;
  const opened = opensOnMatch ? { part: opening.part, index: earlier } : null;
  const lastStep = moved?.goal === goal && moved.parts === parts ? moved : undefined;
  const current = lastStep && rangesOf(lastStep.part)[lastStep.index] ? lastStep : opened;
  const position = current ? countBefore(current.part) + current.index + 1 : 0;

  function step(by: 1 | -1): void {
    if (total === 0) return;
    const following = countBefore(opening.part) + earlier;
    const next = current ? position - 1 + by : following + Math.min(by, 0);
    let index = (next + total) % total;
    let part = 0;
    while (index >= rangesOf(part).length) index -= rangesOf(part++).length;
    setMoved({ goal, parts, part, index });
  }

  return { rangesOf, current, position, total, step, lastStep };
}
