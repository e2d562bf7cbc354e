import type { LRUCache } from 'lru-cache';

export function remember<Value extends object>(
  cache: LRUCache<string, Value>,
  key: string,
  make: () => Value,
): Value {
  let value = cache.get(key);
  if (!value) cache.set(key, (value = make()));
  return value;
}
