/** The parts that the command line names, or all of them. */
export function chosenParts<Part>(parts: Record<string, Part>): Part[] {
  const names = process.argv.slice(2);
  if (!names.every((name) => Object.hasOwn(parts, name)))
    throw new Error(`Choose among: ${Object.keys(parts).join(', ')}`);
  return names.length > 0 ? names.map((name) => parts[name]) : Object.values(parts);
}
