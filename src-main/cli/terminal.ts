import { styleText } from 'node:util';
import { stderr, stdout, write } from './streams.ts';

type Style = Parameters<typeof styleText>[0];

/** Control characters, and the marks that reorder or break a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a note, a file name or a query, made safe to print on one line. Its length is kept. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));
}

export function safeLines(text: string): string {
  return text.split(/\r?\n/).map(safeLine).join('\n');
}

/** Styles text for stdout: only on a terminal, and subject to NO_COLOR and FORCE_COLOR. */
export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: stdout() });
}

/** Prints lines that are already safe. */
export function print(lines: string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(''));
}

export function printJson(value: unknown): Promise<void> {
  // JSON.stringify escapes only the first 32 control characters.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return print([JSON.stringify(value).replace(UNSAFE, escape)]);
}

/** Tells the person something on stderr, apart from the result. */
export function notify(message: string): void {
  stderr().write(`${safeLines(message)}\n`);
}
