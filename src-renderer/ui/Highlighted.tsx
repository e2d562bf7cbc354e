import type { ReactNode } from 'react';
import type { Range } from '../../src-main/contract/response.ts';
import { splitByRanges } from '../shared/ranges.ts';

export function Highlighted({ text, ranges }: { text: string; ranges: Range[] }): ReactNode {
  return splitByRanges(text, ranges).map((piece, index) =>
    piece.match === null ? piece.text : <mark key={index}>{piece.text}</mark>,
  );
}
