import type { AskResponse, Citation } from '../../contract/answer.ts';
import type { Hit, HitRef } from '../../contract/response.ts';
import { paint, safeLines } from '../terminal.ts';
import { inside, place, renderHit } from './hits.ts';

type Response = AskResponse<HitRef | Hit>;

function marked({ text, ranges }: Citation): string {
  const edges = [0, ...ranges.flat(), text.length];
  const pieces = edges.slice(1).map((end, i) => safeLines(text.slice(edges[i], end)));
  return pieces.map((piece, i) => (i % 2 === 1 ? paint('bold', piece) : piece)).join('');
}

/** The answer, with the words that answer in bold. */
export function renderAnswer({ answer, citations, kind }: Response): string {
  if (kind !== 'quoted') return safeLines(answer);
  return citations.reduce(
    (shown, citation) => shown.replace(safeLines(citation.text), () => marked(citation)),
    safeLines(answer),
  );
}

/** As the user's own calendar has it. */
const dayOf = (iso: string): string => new Date(iso).toLocaleDateString('sv');

/** The places that an answer cites, under its numbers for them, or else the closest notes; with `whole`, as hits. */
export function renderSources({ citations, sources, kind }: Response, whole: boolean): string[] {
  const lines = sources.flatMap((hit, index) => {
    const number = `[${index + 1}]`;
    if (whole || kind === 'none')
      return renderHit(hit).map((line, row) => (row === 0 ? `${number} ${line}` : line));
    const [first, ...others] = citations.filter(({ source }) => source === index + 1);
    if (!first) return [];
    const more = [...new Set(others.map(({ line }) => line))].filter((line) => line !== first.line);
    const where = `${place(hit.path, first)}${more.map((line) => `, ${line}`).join('')}`;
    return [`${number} ${where}  ${paint('dim', dayOf(first.date))}`, ...('trail' in hit ? inside(hit) : [])];
  });
  return kind === 'none' && lines.length > 0 ? ['The closest notes:', ...lines] : lines;
}
