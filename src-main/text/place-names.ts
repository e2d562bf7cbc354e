import { foldText } from './fold.ts';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

let names: Set<string> | undefined;

function listNames(): Set<string> {
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const countries = LETTERS.flatMap((first) => LETTERS.flatMap((second) => regions.of(first + second) ?? []));
  return new Set(foldText([...countries, ...Intl.supportedValuesOf('timeZone')].join(' ')).split(/[^a-z]+/));
}

/** Whether the folded word is in the name of a country, or of a city that a time zone is called after. */
export function isPlaceName(folded: string): boolean {
  return (names ??= listNames()).has(folded);
}
