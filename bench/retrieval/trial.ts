// One engine's turns, each in a process of its own.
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
  /** An engine that is slow to fill has one turn, with the first so many queries, which are in a shuffled order. */
  most?: number;
}

const LANCEDB = `LanceDB ${versionOf('lancedb')}`;

export const ENTRANTS: readonly Entrant[] = [
  { name: 'Dowser', family: 'dowser', open: openDowser },
  {
    name: 'FTS5 OR plus float vec0',
    family: 'textbook',
    open: openTextbook,
    most: 120,
  },
  { name: `Orama ${versionOf('orama')}`, family: 'orama', open: openOrama, most: 40 },
  {
    name: `${LANCEDB}, hybrid query`,
    family: 'lancedb',
    open: (data) => openLanceDb(data, { fusion: 'built-in' }),
  },
  {
    name: `${LANCEDB}, hybrid query, ef 200, refined`,
    family: 'lancedb',
    open: (data) => openLanceDb(data, { fusion: 'built-in', highRecall: true }),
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
  /** The ids of each query's hits. */
  found: number[][];
}

const open = (name: string, dataDir: string): Contender | Promise<Contender> =>
  ENTRANTS.find((each) => each.name === name)!.open(dataDir);

export async function runTrial({ name, dataDir, warmUp, timed }: Trial): Promise<TrialResult> {
  const opening = performance.now();
  const { search } = await open(name, dataDir);
  const result: TrialResult = { openMs: performance.now() - opening, ms: [], found: [] };
  for (const query of warmUp) await search(query);
  for (const query of timed) {
    const started = performance.now();
    result.found.push(await search(query));
    result.ms.push(performance.now() - started);
  }
  return result;
}

/** The share of the engine's own exhaustive top 10 that it found. */
export async function measureRecall({
  name,
  dataDir,
  timed,
  found,
}: Omit<Trial, 'warmUp'> & Pick<TrialResult, 'found'>): Promise<number> {
  const { search, exhaustive = search } = await open(name, dataDir);
  const overlaps: number[] = [];
  for (const [i, query] of timed.entries()) {
    const wanted = (await exhaustive(query)).slice(0, 10);
    const shared = found[i].slice(0, 10).filter((id) => wanted.includes(id));
    overlaps.push(wanted.length === 0 ? 1 : shared.length / wanted.length);
  }
  return mean(overlaps);
}
