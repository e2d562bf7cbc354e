import type { Token } from 'markdown-it';
import { lineEndsOf } from '../decode.ts';
import { lineFinder } from '../line-writer.ts';

/** A code span that ends on its line, an escaped sign, or the marker. */
const MARKER = /(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)|\\%|%%/g;
const CODE = -1;
/** The inline rule reads no further. */
export const LONGEST_INLINE_COMMENT = 2000;

interface Marker {
  at: number;
  /** The index of the token that holds it, or CODE. */
  block: number;
}

function markersIn(source: string, tokens: Token[]): Marker[] {
  const blockOfLine: number[] = [];
  tokens.forEach(({ type, map }, index) => {
    const isCode = type === 'fence' || type === 'code_block';
    if (!map || !(isCode || type === 'inline')) return;
    for (let line = map[0]; line < map[1]; line++) blockOfLine[line] = isCode ? CODE : index;
  });
  const lineAt = lineFinder(source, 0);
  return source
    .matchAll(MARKER)
    .filter(([match]) => match === '%%')
    .map(({ index }) => ({ at: index, block: blockOfLine[lineAt(index)] ?? NaN }))
    .toArray();
}

/**
 * The source without those of Obsidian's %% comments that reach past a paragraph, which no rule of the parser
 * can see whole. Excalidraw keeps entire drawings in one. `tokens` are the source's blocks, which tell what is code.
 */
export function withoutLongComments(source: string, tokens: Token[]): string {
  const markers = markersIn(source, tokens);
  const around = ({ at }: Marker): string => (source[at - 1] ?? '\n') + (source[at + 2] ?? '\n');
  let kept = '';
  let keptTo = 0;
  let opener: Marker | undefined;
  for (const marker of markers) {
    // A comment may hold the start of a code block and not its end.
    if (marker.block === CODE && !(opener && around(opener) === '\n\n' && around(marker) === '\n\n'))
      continue;
    const isInline = opener?.block === marker.block && marker.at - opener.at <= LONGEST_INLINE_COMMENT + 2;
    if (isInline) opener = undefined;
    // Neither 100%% nor a second %%magic in prose takes the text between them away.
    else if (!opener || /^\s\p{L}/u.test(around(marker)))
      opener = /^\d/.test(around(marker)) ? undefined : marker;
    else {
      kept += source.slice(keptTo, opener.at) + lineEndsOf(source.slice(opener.at, marker.at));
      keptTo = marker.at + 2;
      opener = undefined;
    }
  }
  return keptTo === 0 ? source : kept + source.slice(keptTo);
}
