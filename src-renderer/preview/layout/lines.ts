import type { ElementContent } from 'hast';

export interface Line {
  text: string;
  /** In the note's file, from 1. */
  number: number;
}

export function linesOf(source: string, firstLine: number): Line[] {
  return source.split('\n').map((text, at) => ({ text, number: firstLine + at }));
}

export const joined = (lines: Line[]): string => lines.map(({ text }) => text).join('\n');

/** Infinite for a blank line, which belongs to any block. */
export function indentOf({ text }: Line): number {
  const indent = text.search(/\S/);
  return indent < 0 ? Infinity : indent;
}

/** The first line from `start` on that does not pass the test. */
export function endOfRun(lines: Line[], start: number, test: (line: Line) => unknown): number {
  let end = start;
  while (end < lines.length && test(lines[end])) end++;
  return end;
}

export function dedented(lines: Line[]): Line[] {
  const least = lines.reduce((indent, line) => Math.min(indent, indentOf(line)), Infinity);
  return lines.map(({ text, number }) => ({ text: text.slice(least), number }));
}

/** What follows a marker of this width, with the lines that are indented under it, and the line after those. */
export function hanging(lines: Line[], start: number, width: number): [Line[], number] {
  const first = lines[start];
  const indent = indentOf(first);
  const end = endOfRun(lines, start + 1, (line) => indentOf(line) > indent);
  return [[{ ...first, text: first.text.slice(width) }, ...dedented(lines.slice(start + 1, end))], end];
}

export const withoutTabs = (source: string): string =>
  source.replace(/^[ \t]+/gm, (indent) => indent.replace(/ {0,7}\t| {8}/g, ' '.repeat(8)));

/** What a construct shows, and the line after it. */
export type Read = [ElementContent[], number];

/** Reads one construct after another, until the lines run out. */
export function readAll(lines: Line[], read: (at: number) => Read): ElementContent[] {
  const nodes: ElementContent[][] = [];
  for (let at = 0; at < lines.length;) {
    const [shown, end] = read(at);
    nodes.push(shown);
    at = end;
  }
  return nodes.flat();
}
