import type { Excerpt } from '../contract/answer.ts';
import { type Property, propertyText } from '../contract/note.ts';
import type { Evidence, EvidencePassage } from '../search/present/evidence.ts';
import { pageOfLine } from '../search/present/snippets.ts';
import { countLineEnds } from '../text/lines.ts';

/** In these a line that starts with > is code, since their own quotations have lost the mark. */
const MARKED_UP = new Set(['md', 'markdown', 'mdx', 'org', 'rst', 'ipynb']);

/** The text without what a reply quotes, which is not the news. Every line keeps its place. */
export function ownWords({ type }: Evidence, text: string): string {
  return MARKED_UP.has(type) ? text : text.replace(/^ *>.*$/gm, '');
}

export function passageText(note: Evidence, { block, start, end }: EvidencePassage): string {
  // A passage may start in the middle of a quoted line.
  const lineStart = block.text.lastIndexOf('\n', start) + 1;
  const isInQuote = ownWords(note, block.text.slice(lineStart, start + 1)) === '';
  return ownWords(note, (isInQuote ? '>' : '') + block.text.slice(start, end)).trimEnd();
}

/** What the pair model reads: the text under its note's title and its headings, none said twice. */
export function inContext(note: Evidence, text: string, ...headings: string[]): string {
  const context = [...new Set([note.title, ...headings])].filter((line) => !text.startsWith(line));
  return [...context.map((line) => line.replace(/(?<![.:?!])$/, '.')), text].join(' ');
}

export function excerptOf(note: Evidence, line: number, text: string): Excerpt {
  const { source, path, part, date, pageStarts } = note;
  return { source, path, part, line, page: pageOfLine(pageStarts, line), date, text };
}

export function lineOf({ block, start }: EvidencePassage): number {
  return block.line + countLineEnds(block.text, 0, start);
}

export const propertyLine = (property: Property): string => `${property.key}: ${propertyText(property)}`;
