/** The same for a heading however a link spells it: `Next steps`, `next-steps` or `Next%20steps`. */
export function anchorKey(name: string): string {
  return name.toLowerCase().replace(/(?!^[§^])[^\p{L}\p{M}\p{N}]/gu, '');
}

/** Of `Note#Part#Heading`, the note's name and the last heading. The name is empty for the note that links. */
export function splitTarget(target: string): { name: string; anchor: string | undefined } {
  const [name, ...anchors] = target.split('#');
  return { name, anchor: anchors.at(-1) };
}
