type NumberArray = Float64Array | Float32Array | Int32Array | Uint8Array | Int8Array;

/** The array itself if it has room, else a longer copy. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.25));
  longer.set(array);
  return longer;
}

/** Working memory that one search after another reuses, since allocating it would cost more than the search. */
export class Workspace {
  private readonly arrays = new Map<string, NumberArray>();

  /** The array of this name, at least so long, with whatever its last user left in it. */
  take<T extends NumberArray>(name: string, Type: new (length: number) => T, length: number): T {
    const array = withRoom((this.arrays.get(name) as T | undefined) ?? new Type(0), length);
    this.arrays.set(name, array);
    return array;
  }

  zeroed<T extends NumberArray>(name: string, Type: new (length: number) => T, length: number): T {
    return this.take(name, Type, length).fill(0, 0, length) as T;
  }
}
