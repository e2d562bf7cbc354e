// How good search is while the first embedding is under way.
import { basename, join } from 'node:path';
import type { EngineApi } from '../../src-main/contract/engine-api.ts';
import { Connection } from '../../src-main/store/database.ts';
import { notesToEmbed } from '../../src-main/store/vectors.ts';
import { type JudgedQuery, ndcgAt10, readQueries, writeNotes } from '../collection.ts';
import { emptyFolder } from '../files.ts';
import { vectorByHash, withEngine, withIndex } from '../library.ts';
import type { Options } from '../options.ts';
import { duration, type Outcome, printSection } from '../report.ts';
import { CACHE, mean, printTable } from '../support.ts';
import { adoptDefaultModel, fillVectors } from '../vectors.ts';

/** Its notes are long, as most people's are. In a collection of abstracts the opening is most of the note. */
const COLLECTION = 'locomo';
const SHARES = [0, 0.1, 0.25, 0.5, 1];
const SAMPLE_MS = 50;
const MOST_SHARE_UNTIL_ALL = 0.25;

interface Sample {
  ms: number;
  lastVector: number;
  notesWithoutMeaning: number;
}

async function indexWords(engine: EngineApi, notes: string): Promise<void> {
  await engine.addFolders([notes]);
  await engine.index({ embed: false });
}

function embedWhileSampling(dataDir: string, notes: string): Promise<Sample[]> {
  return withEngine(dataDir, async (engine) => {
    await indexWords(engine, notes);
    const db = Connection.forReading(dataDir);
    const samples: Sample[] = [];
    const started = performance.now();
    const sample = (): void => {
      const [, , , , , unembedded, passages] = notesToEmbed(db);
      const notesWithoutMeaning = unembedded.filter((left, i) => left === passages[i]).length;
      samples.push({
        ms: performance.now() - started,
        lastVector: db.state().lastVector,
        notesWithoutMeaning,
      });
    };
    sample();
    const timer = setInterval(sample, SAMPLE_MS);
    await engine.index({ embed: true }).finally(() => clearInterval(timer));
    sample();
    db.close();
    return samples;
  });
}

/** Gives a second index the vectors that the first had by then, so that searching did not slow the embedding. */
function copyVectors(from: string, to: string, lastVector: number): void {
  const db = Connection.forWriting(to);
  if (db.state().model === null) adoptDefaultModel(db);
  // Loads sqlite-vec.
  db.whyNoVectors();
  withIndex(from, (whole) => {
    const made = new Set(whole.values<number>('SELECT hash FROM vectors WHERE id <= ?', lastVector));
    fillVectors(db, (hash) => (made.has(hash) ? vectorByHash(whole, hash) : null));
  });
  db.close();
}

async function ndcgOf(engine: EngineApi, queries: JudgedQuery[], mode: string): Promise<string> {
  const figures: number[] = [];
  for (const { text, grades } of queries) {
    const { hits, modeUsed } = await engine.search({ query: text, mode, limit: 10, refs: true });
    if (mode === 'vector' && modeUsed !== mode) return '';
    const names = hits.map((hit) => basename(hit.path));
    figures.push(ndcgAt10(names, grades));
  }
  return mean(figures).toFixed(3);
}

export async function benchEarlyMeaning({ from }: Options): Promise<Outcome[]> {
  const collection = join(from, '../collections', COLLECTION);
  const folder = emptyFolder(join(CACHE, 'early-meaning'));
  const [notes, whole, partial] = ['notes', 'whole', 'partial'].map((name) => join(folder, name));
  writeNotes(collection, notes);
  const queries = readQueries(collection).filter((_, i) => i % 4 === 0);
  const samples = await embedWhileSampling(whole, notes);
  const total = samples.at(-1)!.ms;

  await withEngine(partial, (engine) => indexWords(engine, notes));
  const rows = [
    ['Share of the embedding time', 'Notes with no meaning yet', 'nDCG@10, hybrid', 'By meaning alone'],
  ];
  for (const share of SHARES) {
    const { lastVector, notesWithoutMeaning } =
      samples.findLast(({ ms }) => ms <= share * total) ?? samples[0];
    copyVectors(whole, partial, lastVector);
    await withEngine(partial, async (engine) => {
      const figures = [await ndcgOf(engine, queries, 'hybrid'), await ndcgOf(engine, queries, 'vector')];
      rows.push([String(share), String(notesWithoutMeaning), ...figures]);
    });
  }
  printSection(
    'Meaning during the first indexing',
    `${COLLECTION}, with every fourth query (${queries.length}).`,
  );
  printTable(rows);
  const untilAll = samples.find(({ notesWithoutMeaning }) => notesWithoutMeaning === 0)!.ms;
  return [
    {
      work: 'First indexing, until every note has some meaning',
      dowser: duration(untilAll),
      beside: `all of the embedding: ${duration(total)}`,
      ratio: `${(untilAll / total).toFixed(2)} of it`,
      target: `at most ${MOST_SHARE_UNTIL_ALL}`,
      met: untilAll / total <= MOST_SHARE_UNTIL_ALL,
    },
  ];
}
