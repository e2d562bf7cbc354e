import { join } from 'node:path';
import { cachedFolder } from '../files.ts';
import { passagesOf, stampOf } from '../library.ts';
import { loadPeer, versionOf } from '../peers.ts';
import { type Contender, fuse, type Search, TOP } from './contender.ts';

interface Query {
  fullTextSearch(text: string): Query;
  nearestTo(vector: number[]): Query;
  distanceType(type: string): Query;
  ef(candidates: number): Query;
  refineFactor(factor: number): Query;
  bypassVectorIndex(): Query;
  rerank(reranker: object): Query;
  select(columns: string[]): Query;
  limit(count: number): Query;
  toArray(): Promise<{ id: number; text: string }[]>;
}

interface Table {
  query(): Query;
  createIndex(column: string, options: { config: object }): Promise<void>;
}

interface LanceDb {
  connect(folder: string): Promise<{
    createTable(name: string, rows: object[]): Promise<Table>;
    openTable(name: string): Promise<Table>;
  }>;
  Index: { fts(): object; hnswSq(options: object): object };
  rerankers: { RRFReranker: { create(): Promise<object> } };
}

export interface LanceSetUp {
  /** Its own hybrid query, or its two searches at once with the ranks fused by the caller. */
  fusion: 'built-in' | 'caller';
  /** The top of the range that its documentation gives for `ef`, and exact rescoring. */
  highRecall?: boolean;
}

export async function openLanceDb(dataDir: string, { fusion, highRecall }: LanceSetUp): Promise<Contender> {
  const lance = await loadPeer<LanceDb>('lancedb', '@lancedb/lancedb');
  const folder = join(dataDir, '..', 'lancedb');
  await cachedFolder(folder, versionOf('lancedb') + stampOf(dataDir), async () => {
    const rows = Array.from(passagesOf(dataDir), ({ id, text, vector }) => ({
      id,
      text,
      vector: Array.from(vector),
    }));
    const table = await (await lance.connect(folder)).createTable('passages', rows);
    await table.createIndex('text', { config: lance.Index.fts() });
    await table.createIndex('vector', {
      config: lance.Index.hnswSq({ distanceType: 'cosine', numPartitions: 1 }),
    });
  });
  const table = await (await lance.connect(folder)).openTable('passages');
  const reranker = await lance.rerankers.RRFReranker.create();
  const top = async (query: Query, ...score: string[]): Promise<number[]> =>
    (
      await query
        .select(['id', 'text', ...score])
        .limit(TOP)
        .toArray()
    ).map((row) => row.id);
  const searchWith =
    (adjust: (query: Query) => Query): Search =>
    async ({ text, vector }) => {
      const nearest = adjust(table.query().nearestTo(vector).distanceType('cosine'));
      if (fusion === 'built-in') return top(nearest.fullTextSearch(text).rerank(reranker));
      return fuse(
        ...(await Promise.all([
          top(table.query().fullTextSearch(text), '_score'),
          top(nearest, '_distance'),
        ])),
      );
    };
  return {
    search: searchWith((query) => (highRecall ? query.ef(10 * TOP).refineFactor(2) : query)),
    exhaustive: searchWith((query) => query.bypassVectorIndex()),
  };
}
