import type { Stats } from 'node:fs';

/** A cloud file with a size but nothing on disk, which reading would download. NTFS keeps tiny files blockless too. */
export function isPlaceholder(
  { size, blocks }: Pick<Stats, 'size' | 'blocks'>,
  platform = process.platform,
): boolean {
  if (blocks > 0) return false;
  return platform === 'darwin' ? size > 0 : platform === 'win32' && size > 1024;
}
