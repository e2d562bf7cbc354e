import { DEFAULTS } from '../../src-main/contract/request.ts';
import { fingerprint, KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { parseQuery } from '../../src-main/search/query/query.ts';
import { Searcher } from '../../src-main/search/searcher.ts';
import { DOORS } from '../width/doors.ts';
import { type Contender, TOP } from './contender.ts';

/** The built command, with `--batch`. It ends when this process does. */
export async function openDowser(dataDir: string): Promise<Contender> {
  const door = DOORS.batch.open(dataDir);
  // A process that searches has the model loaded, and some snippets use it.
  await door.call({ method: 'search', request: { query: 'zebra' } });
  const reference = new Searcher(dataDir);
  const [model] = KNOWN_MODELS;
  return {
    async search({ text, vector }) {
      const request = { query: text, vector, limit: TOP };
      const { hits, degraded, error } = (await door.call({ method: 'search', request }))!;
      if (error ?? degraded) throw new Error((error ?? degraded)!.message);
      return hits!.map((hit) => hit.id);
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
