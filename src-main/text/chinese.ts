// @ts-expect-error The package has no types for its tables.
import pairs from 'opencc-js/dict/TSCharacters';

/** The table is pairs of characters with a space between, joined by bars. */
let simplifiedOf: Map<string, string> | undefined;

/** The simplified form of a traditional Chinese character. Any other text stays as it is. */
export function simplified(character: string): string {
  simplifiedOf ??= new Map((pairs as string).split('|').map((pair) => pair.split(' ') as [string, string]));
  return simplifiedOf.get(character) ?? character;
}
