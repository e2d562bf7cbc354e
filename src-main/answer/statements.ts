import { countLineEnds } from '../text/lines.ts';

/** What can be quoted by itself, and its line, counted from 0 at the start of the passage. */
export interface Statement {
  text: string;
  line: number;
}

/** A lead-in brings this much of what follows it. */
const LONGEST_SEQUEL = 240;
/** A fragment that is alone under a heading or a question is quoted with it. */
const LONGEST_FRAGMENT = 60;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });
/** A line that was only wrapped: the next starts in lower case, or this one is long and cannot end here. */
const WRAPPING =
  /(?<=[^\n])\n(?= *\p{Ll})|(?<=[^\n]{55}(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|with|from|and|or|is|that)))\n(?!\n)/gu;
const ABBREVIATION = /\b(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|vs|Fig|No|e\.g|i\.e|[A-Z])\. +$/;
const ROW = /^[^\t\n]+\t/;

const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ');

function sentencesIn(paragraph: string, firstLine: number): Statement[] {
  const sentences: Statement[] = [];
  let start = 0;
  for (const { segment, index } of segmenter.segment(paragraph.replace(WRAPPING, ' '))) {
    const end = index + segment.length;
    if (ABBREVIATION.test(segment) && end < paragraph.length) continue;
    const text = paragraph.slice(start, end);
    sentences.push({
      text: tidy(text),
      line: firstLine + countLineEnds(paragraph, 0, start + text.search(/\S/)),
    });
    start = end;
  }
  return sentences;
}

/** A row says little without the names of its columns, and they say nothing without a row. */
function rowsIn(lines: string[], firstLine: number): Statement[] {
  const rows = lines.map((line) => line.split('\t').map(tidy));
  const hasHeader = rows.length > 1 && !/\d/.test(lines[0]);
  return rows.flatMap((cells, i) => {
    if (hasHeader && i === 0) return [];
    const isNamed = hasHeader && cells.length === rows[0].length;
    const named = cells.map((cell, column) => (cell && isNamed ? `${rows[0][column]}: ${cell}` : cell));
    return { text: named.filter(Boolean).join(', '), line: firstLine + i };
  });
}

/** Tables and prose, in order. The rule under a Markdown table's header has left an empty line. */
function piecesOf(text: string): Statement[] {
  const lines = text.split('\n');
  const isInTable = (i: number): boolean =>
    ROW.test(lines[i]) ||
    (lines[i] === '' &&
      ROW.test(lines[i - 1] ?? '') &&
      ROW.test(lines[i + 1] ?? '') &&
      !ROW.test(lines[i - 2] ?? ''));
  const pieces: Statement[] = [];
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    while (end < lines.length && isInTable(end) === isInTable(first)) end++;
    const run = lines.slice(first, end);
    pieces.push(...(isInTable(first) ? rowsIn(run, first) : sentencesIn(run.join('\n'), first)));
  }
  return pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece.text));
}

/** The statements of a passage. A heading, a question or a lead-in is never one without what follows it. */
export function statementsOf(text: string, headings: readonly string[]): Statement[] {
  const pieces = piecesOf(text);
  const isHeading = (piece: Statement): boolean => headings.some((heading) => tidy(heading) === piece.text);
  const statements: Statement[] = [];
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    const next = pieces[i + 1] && !isHeading(pieces[i + 1]) ? pieces[i + 1] : undefined;
    if (/[:：]$/.test(piece.text) && next) {
      // The lines up to the next empty one, such as a command or a list.
      let joined = `${piece.text} ${pieces[++i].text}`;
      const goesOn = (): boolean =>
        pieces[i + 1]?.line === pieces[i].line + 1 &&
        joined.length + pieces[i + 1].text.length < piece.text.length + LONGEST_SEQUEL;
      while (goesOn()) joined += ` ${pieces[++i].text}`;
      statements.push({ text: joined, line: piece.line });
    } else if (isHeading(piece) || /[?？]$/.test(piece.text)) {
      const isAlone = !pieces[i + 2] || isHeading(pieces[i + 2]) || /[?？]$/.test(pieces[i + 2].text);
      if (!next || !isAlone || next.text.length > LONGEST_FRAGMENT || /[.!?:。！？：]$/.test(next.text))
        continue;
      statements.push({
        text: `${piece.text}${/[?？]$/.test(piece.text) ? '' : ':'} ${next.text}`,
        line: pieces[++i].line,
      });
    } else statements.push(piece);
  }
  return statements;
}
