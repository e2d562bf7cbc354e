import { LIMITS } from '../../contract/limits.ts';

/** Real documents shrink to a tenth or a hundredth. Only one byte repeated comes near deflate's 1 to 1,032. */
export const BOMB = { ratio: 500, bytes: 32 * 2 ** 20 };

export function isBomb(expandedBytes: number, storedBytes: number): boolean {
  return expandedBytes > BOMB.bytes && expandedBytes > storedBytes * BOMB.ratio;
}

/** How many bytes the parts of a file of this size may come to, all together. */
export function expansionLimit(fileBytes: number): number {
  return Math.max(LIMITS.expandedBytes, fileBytes * LIMITS.expansion);
}
