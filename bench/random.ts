import { hash } from 'node:crypto';

/** An order that looks random and is the same on every run, even when other items come or go. */
export function shuffled<T>(items: Iterable<T>, keyOf: (item: T) => string = String): T[] {
  return Array.from(items, (item) => ({ item, key: hash('sha1', keyOf(item)) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);
}

/** Numbers from 0 to 1, by a linear congruential generator. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
