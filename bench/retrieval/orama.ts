import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { passagesOf } from '../library.ts';
import { loadPeer } from '../peers.ts';
import { type Contender, TOP } from './contender.ts';

interface Orama {
  create(options: object): object;
  insert(db: object, document: object): unknown;
  search(db: object, request: object): Promise<{ hits: { id: string }[] }>;
}

/** Orama lives in memory, so it is filled on every run. */
export async function openOrama(dataDir: string): Promise<Contender> {
  const orama = await loadPeer<Orama>('orama', '@orama/orama');
  const { stopwords } = await loadPeer<{ stopwords: string[] }>('orama', '@orama/stopwords/english');
  const [{ dimensions, floor }] = KNOWN_MODELS;
  const db = orama.create({
    schema: { text: 'string', vector: `vector[${dimensions}]` },
    sort: { enabled: false },
    components: { tokenizer: { stemming: true, stopWords: stopwords } },
  });
  for (const { id, text, vector } of passagesOf(dataDir)) {
    await orama.insert(db, { id: String(id), text, vector: Array.from(vector) });
  }
  return {
    async search({ text, vector }) {
      const { hits } = await orama.search(db, {
        mode: 'hybrid',
        term: text,
        vector: { value: vector, property: 'vector' },
        // With this model hardly a passage reaches the default of 0.8, which would leave only the words.
        similarity: floor,
        limit: TOP,
      });
      return hits.map((hit) => Number(hit.id));
    },
  };
}
