import type { Excerpt } from '../contract/answer.ts';
import { type Property, propertyText } from '../contract/note.ts';
import type { Evidence, EvidencePassage } from '../search/present/evidence.ts';
import { pageOfLine } from '../search/present/snippets.ts';
import { countLineEnds } from '../text/lines.ts';

/** In these a line that starts with > is code, since their own quotations have lost the mark. */
const MARKED_UP = new Set(['md', 'markdown', 'mdx', 'org', 'rst', 'ipynb']);

const REPLY = /^(?:re|aw|sv|antw):/i;
/** Outlook marks no line, and puts the earlier message below this. */
const EARLIER_MESSAGE = /^(?:-+ ?Original Message ?-+$|From: .*\n+(?:Sent|Date): )[^]*/im;

/** The block's text without what a reply quotes, which is not the news. Every letter keeps its place. */
export function ownWords({ type, title, opening }: Evidence, { text }: EvidencePassage['block']): string {
  if (MARKED_UP.has(type)) return text;
  const blank = (quoted: string): string => quoted.replace(/[^\n]/g, ' ');
  const unmarked = text.replace(/^ *>.*$/gm, blank);
  if (!REPLY.test(title)) return unmarked;
  return text !== opening && EARLIER_MESSAGE.test(opening)
    ? blank(text)
    : unmarked.replace(EARLIER_MESSAGE, blank);
}

export function passageText(note: Evidence, { block, start, end }: EvidencePassage): string {
  return ownWords(note, block).slice(start, end).replace(/^ +$/gm, '').trimEnd();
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
