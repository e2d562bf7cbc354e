import { LRUCache } from 'lru-cache';
import type { ModelDescriptor } from '../models/descriptors.ts';
import { dot } from '../runtime/vector-math.ts';
import type { SearchResult } from '../search/retrieve.ts';
import type { Models } from './models.ts';

/** A passage's sentences take the model about as long as ten queries, so only so many of the leading hits get it. */
const MOST = { hits: 3, among: 10, sentences: 12 };
const SENTENCES_KEPT = 2000;

/** Moves the snippet of a match by meaning to the sentence that is closest to the query. */
export class ClosestSentences {
  private readonly models: Models;
  /** The next keystroke mostly finds the same passages. */
  private readonly vectors = new LRUCache<string, Float32Array>({ max: SENTENCES_KEPT });

  constructor(models: Models) {
    this.models = models;
  }

  async show(
    { hits, sentenceChoices }: SearchResult,
    query: Float32Array,
    model: ModelDescriptor,
  ): Promise<void> {
    const leading = new Map(hits.slice(0, MOST.among).map((hit) => [hit.id, hit]));
    const choices = sentenceChoices.filter(({ id, options }) => leading.has(id) && options.length > 1);
    for (const { id, options } of choices.slice(0, MOST.hits)) {
      const tried = options.slice(0, MOST.sentences);
      const vectors = await this.embed(
        tried.map(({ sentence }) => sentence),
        model,
      );
      if (!vectors) return;
      const cosines = vectors.map((vector) => dot(vector, query));
      Object.assign(leading.get(id)!, tried[cosines.indexOf(Math.max(...cosines))].match);
    }
  }

  /** Null without the model: the snippet then stays at the start of the closest passage. */
  private async embed(sentences: string[], model: ModelDescriptor): Promise<Float32Array[] | null> {
    const ready = await this.models.availability(model);
    if (ready.state !== 'ready') return null;
    const keyOf = (sentence: string): string => `${ready.model.id}\0${sentence}`;
    const known = sentences.map((sentence) => this.vectors.get(keyOf(sentence)));
    const missing = sentences.filter((_, i) => !known[i]);
    const fresh = await this.models.embedder.embedPassages(ready, missing).catch(() => null);
    if (!fresh) return null;
    missing.forEach((sentence, i) => this.vectors.set(keyOf(sentence), fresh[i]));
    return known.map((vector) => vector ?? fresh.shift()!);
  }
}
