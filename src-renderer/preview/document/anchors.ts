/** The same for a heading however a link spells it: `Next steps`, `next-steps` or `Next%20steps`. */
export function anchorKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}
