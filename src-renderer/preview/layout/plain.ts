import type { ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { endOfRun, joined, type Line, linesOf } from './lines.ts';
import { as, block, heading, inlineReader, root, table, WEB_ADDRESS } from './build.ts';

const ROW = /^[^\t]+\t/;
/** A log is one long paragraph. It is cut at the same lines whatever stretch of it is shown. */
const LINES_PER_BLOCK = 50;
const withLinks = inlineReader([WEB_ADDRESS]);

interface Structure {
  /** Whether tabs part cells. */
  tables?: boolean;
  /** The level of each line that is a heading. */
  levels?: Map<number, number>;
}

/** Text without markup, as paragraphs that keep their line breaks. */
export function plainBlocks(lines: Line[], { tables, levels }: Structure = {}): ElementContent[] {
  const kindOf = ({ text, number }: Line) =>
    text === '' ? 'gap' : levels?.has(number) ? number : tables && ROW.test(text) ? 'row' : 'prose';
  const blocks: ElementContent[] = [];
  for (let first = 0, end; first < lines.length; first = end) {
    const { number } = lines[first];
    const kind = kindOf(lines[first]);
    const isCut = (line: Line) =>
      kind === 'prose' && line.number > number && line.number % LINES_PER_BLOCK === 0;
    end = endOfRun(lines, first, (line) => kindOf(line) === kind && !isCut(line));
    const runsOn = first > 0 && kindOf(lines[first - 1]) === kind;
    const run = lines.slice(first, end);
    const text = joined(run);
    if (kind === 'row')
      blocks.push(
        table(
          run.map((row) => [row.number, row.text.split('\t').map((cell) => [cell])]),
          0,
        ),
      );
    else if (kind === number) blocks.push(heading(levels!.get(number)!, number, text));
    else if (text.trim())
      blocks.push(as(runsOn ? 'as-typed runs-on' : 'as-typed', block('p', number, withLinks(text))));
  }
  return blocks;
}

type Indexed = Pick<Preview, 'text' | 'firstLine' | 'headings'>;

const levelsOf = ({ headings }: Indexed) => new Map(headings.map(({ line, level }) => [line, level]));

export function plainTree(note: Indexed, tables = false): Root {
  return root(plainBlocks(linesOf(note.text, note.firstLine), { tables, levels: levelsOf(note) }));
}

export function slidesTree(note: Indexed & Pick<Preview, 'pageStarts'>): Root {
  const { text, firstLine, pageStarts } = note;
  const lines = linesOf(text, firstLine);
  const structure = { tables: true, levels: levelsOf(note) };
  const indexOf = (line = Infinity) => Math.max(line - firstLine, 0);
  const slides = pageStarts.flatMap((start, at) => {
    const blocks = plainBlocks(lines.slice(indexOf(start), indexOf(pageStarts[at + 1])), structure);
    return blocks.length > 0
      ? as('slide', h('div', { role: 'group', ariaLabel: `Slide ${at + 1}` }, blocks))
      : [];
  });
  return root(slides);
}
