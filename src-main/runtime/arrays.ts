type NumberArray = Float64Array | Float32Array | Int32Array | Uint8Array | Int8Array;

/** The array itself if it has room, else a longer copy. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.25));
  longer.set(array);
  return longer;
}

/** Working memory that one search after another reuses, since allocating it would cost more than the search. */
export function workspace<T extends NumberArray>(Type: new (length: number) => T): (length: number) => T {
  let array = new Type(0);
  return (length) => (array = withRoom(array, length));
}

/** The same, filled with zeros. */
export function scratch<T extends NumberArray>(Type: new (length: number) => T): (length: number) => T {
  const take = workspace(Type);
  return (length) => take(length).fill(0, 0, length) as T;
}
