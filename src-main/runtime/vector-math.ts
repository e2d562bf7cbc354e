export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The vector at unit length, or null if it has no direction: all zero, or with a part that is not finite. */
export function normalise(vector: Float32Array | readonly number[]): Float32Array | null {
  let largest = 0;
  for (const part of vector) largest = Math.max(largest, Math.abs(part));
  if (!(largest > 0 && largest < Infinity)) return null;
  let squares = 0;
  for (const part of vector) squares += (part / largest) ** 2;
  const length = Math.sqrt(squares);
  const unit = new Float32Array(vector);
  // Rounding again would give a caller's copy of a query's vector other scores than the query.
  if (Math.abs(length * largest - 1) < 1e-6) return unit;
  for (let i = 0; i < unit.length; i++) unit[i] = vector[i] / largest / length;
  return unit;
}

export function meanDirection(vectors: readonly Float32Array[]): Float32Array | null {
  if (vectors.length === 0) return null;
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let i = 0; i < sum.length; i++) sum[i] += vector[i];
  return normalise(sum);
}
