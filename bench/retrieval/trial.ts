// One engine's turn, in a process of its own.
import { setTimeout as delay } from 'node:timers/promises';
import { versionOf } from '../peers.ts';
import { mean } from '../support.ts';
import type { Contender, VectorQuery } from './contender.ts';
import { openDowser } from './dowser.ts';
import { openLanceDb } from './lancedb.ts';
import { openOrama } from './orama.ts';
import { openTextbook } from './textbook.ts';

export interface Entrant {
  name: string;
  family: 'dowser' | 'textbook' | 'orama' | 'lancedb';
  open(dataDir: string): Contender | Promise<Contender>;
  /** A slow engine takes only the first so many queries of each half, which are in a shuffled order. */
  most?: { warmUp: number; timed: number };
  /** Left out of the pause after the warm-up. */
  restless?: boolean;
}

/** A person pauses between searches. An engine may use that time, as Dowser does to score common words. */
export const PAUSE_MS = 3000;
const LANCEDB = `LanceDB ${versionOf('lancedb')}`;

export const ENTRANTS: readonly Entrant[] = [
  { name: 'Dowser', family: 'dowser', open: openDowser },
  { name: 'Dowser, with no pause', family: 'dowser', open: openDowser, restless: true },
  {
    name: 'FTS5 OR plus float vec0',
    family: 'textbook',
    open: openTextbook,
    most: { warmUp: 20, timed: 120 },
  },
  { name: `Orama ${versionOf('orama')}`, family: 'orama', open: openOrama, most: { warmUp: 10, timed: 40 } },
  {
    name: `${LANCEDB}, hybrid query`,
    family: 'lancedb',
    open: (data) => openLanceDb(data, { fusion: 'built-in' }),
  },
  {
    name: `${LANCEDB}, two queries at once`,
    family: 'lancedb',
    open: (data) => openLanceDb(data, { fusion: 'caller' }),
  },
  {
    name: `${LANCEDB}, two queries, ef 200, refined`,
    family: 'lancedb',
    open: (data) => openLanceDb(data, { fusion: 'caller', highRecall: true }),
  },
];

export interface Trial {
  name: string;
  dataDir: string;
  warmUp: VectorQuery[];
  timed: VectorQuery[];
}

export interface TrialResult {
  /** Filling the engine's index, or only opening it if it was kept. */
  openMs: number;
  ms: number[];
  /** Null for an engine that is exhaustive anyway. */
  recall: number | null;
  meanHits: number;
}

function overlapAt10(found: number[], exact: number[]): number {
  const wanted = exact.slice(0, 10);
  if (wanted.length === 0) return 1;
  return found.slice(0, 10).filter((id) => wanted.includes(id)).length / wanted.length;
}

export async function runTrial({ name, dataDir, warmUp, timed }: Trial): Promise<TrialResult> {
  const { open, most, restless } = ENTRANTS.find((each) => each.name === name)!;
  const opening = performance.now();
  const { search, exhaustive } = await open(dataDir);
  const openMs = performance.now() - opening;
  for (const query of warmUp.slice(0, most?.warmUp)) await search(query);
  if (!restless) await delay(PAUSE_MS);
  const ms: number[] = [];
  const found: number[][] = [];
  for (const query of timed.slice(0, most?.timed)) {
    const started = performance.now();
    found.push(await search(query));
    ms.push(performance.now() - started);
  }
  // Afterwards, so that the reference warms nothing for the timed searches.
  const overlaps: number[] = [];
  if (exhaustive)
    for (const [i, ids] of found.entries()) overlaps.push(overlapAt10(ids, await exhaustive(timed[i])));
  return {
    openMs,
    ms,
    recall: exhaustive ? mean(overlaps) : null,
    meanHits: mean(found.map((ids) => ids.length)),
  };
}
