import type { AskResponse } from '../../contract/answer.ts';
import type { Hit, HitRef } from '../../contract/response.ts';
import { place, renderHit } from './hits.ts';

/** The places that an answer cites, under its numbers for them; or, with `whole`, every source as a hit. */
export function renderSources({ citations, sources }: AskResponse<HitRef | Hit>, whole: boolean): string[] {
  return sources.flatMap((hit, index) => {
    const number = `[${index + 1}]`;
    if (whole) return renderHit(hit).map((line, row) => (row === 0 ? `${number} ${line}` : line));
    const [first, ...others] = citations.filter(({ source }) => source === index + 1);
    if (!first) return [];
    const lines = new Set(others.map(({ line }) => line).filter((line) => line !== first.line));
    return [`${number} ${place(hit.path, first)}${[...lines].map((line) => `, ${line}`).join('')}`];
  });
}
