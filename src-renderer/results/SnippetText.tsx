import type { ReactNode } from 'react';
import type { Snippet } from '../../src-main/contract/response.ts';
import { Highlighted } from '../ui/Highlighted.tsx';

/** Two lines of a narrow list hold about twice this many characters. */
const LONGEST_LEAD = 44;

/** Drops enough of the start that the first match is in view. */
function fromNearMatch({ text, ranges }: Snippet): Snippet {
  const first = ranges[0]?.[0] ?? 0;
  if (first <= LONGEST_LEAD) return { text, ranges };
  const space = text.slice(first - LONGEST_LEAD, first).search(/\s/);
  const cut = space >= 0 ? first - LONGEST_LEAD + space + 1 : first - LONGEST_LEAD / 4;
  const kept = text.slice(cut).replace(/^[\udc00-\udfff]/, '');
  const shift = text.length - kept.length - 1;
  return { text: `…${kept}`, ranges: ranges.map(([start, end]) => [start - shift, end - shift]) };
}

export function SnippetText({ snippet }: { snippet: Snippet }): ReactNode {
  return (
    <span className="snippet" dir="auto">
      <Highlighted {...fromNearMatch(snippet)} />
    </span>
  );
}
