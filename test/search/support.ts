import { DEFAULTS } from '../../src-main/contract/request.ts';
import { Indexer } from '../../src-main/ingest/indexer.ts';
import { fingerprint, KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { parseQuery } from '../../src-main/search/query/query.ts';

const [descriptor] = KNOWN_MODELS;
export const model = { fingerprint: fingerprint(descriptor), floor: descriptor.floor, englishOnly: true };

/** Gives so many batches of passages their vectors, without the model. */
export async function embedWith(dataDir, vectorOf, batches = Infinity) {
  const indexer = new Indexer(dataDir, () => {});
  for (let i = 0; i < batches; i++) {
    const batch = indexer.nextToEmbed({ ...model, dimensions: 384, keepsOld: false });
    if (!batch) break;
    indexer.saveVectors(model.fingerprint, batch, batch.texts.map(vectorOf));
  }
  await indexer.close();
}

export const jobOf = (text, more = {}) => ({
  query: parseQuery(text),
  vector: null,
  model,
  mode: 'fts',
  weights: DEFAULTS.weights,
  limit: 1000,
  refs: true,
  explain: false,
  passages: 1,
  correct: true,
  ...more,
});
