import { DEFAULTS } from '../../src-main/contract/request.ts';
import { fingerprint, KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { openEngine } from '../../src-main/engine.ts';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { parseQuery } from '../../src-main/search/query/query.ts';
import { Searcher } from '../../src-main/search/searcher.ts';
import { type Contender, TOP } from './contender.ts';

export async function openDowser(dataDir: string): Promise<Contender> {
  const engine = openEngine({ dataDir });
  // A process that searches has the model loaded, and some snippets use it.
  await engine.embed('start');
  const reference = new Searcher(dataDir);
  const [model] = KNOWN_MODELS;
  return {
    async search({ text, vector }) {
      const { hits, degraded } = await engine.search({ query: text, vector, limit: TOP });
      if (degraded) throw new Error(degraded.message);
      return hits.map((hit) => hit.id);
    },
    exhaustive: ({ text, vector }) =>
      reference
        .search({
          query: parseQuery(text),
          vector: normalise(vector),
          model: { ...model, fingerprint: fingerprint(model) },
          mode: 'hybrid',
          weights: DEFAULTS.weights,
          limit: TOP,
          refs: true,
          explain: false,
          passages: 1,
          correct: true,
          exhaustive: true,
        })
        .hits.map((hit) => hit.id),
  };
}
