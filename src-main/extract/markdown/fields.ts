import { lineEndsOf } from '../decode.ts';
import { addField, addPlanning } from '../outliner.ts';
import type { Properties } from '../properties.ts';

const CODE_OR_COMMENT = /(?<!`)(`{1,3})(?!`)[^]{1,1000}?(?<!`)\1(?!`)|%%[^]{1,2000}?%%|<!--[^]{0,2000}?-->/g;
const KEY = String.raw`[*_]{0,2}([\p{L}\p{N}][\p{L}\p{M}\p{N}_./ -]{0,60}?)[*_]{0,2}::[ \t]`;
/** A space must follow the colons, or `std::vec` would be a field. */
const FIELD = new RegExp(
  [
    String.raw`^[ \t]{0,40}${KEY}(.*)`,
    String.raw`\[${KEY}((?:[^[\]\n]|\[\[[^[\]\n]{1,300}\]\]|\[[^[\]\n]{1,300}\]){1,500})\]`,
    String.raw`\(${KEY}((?:[^()\n]|\([^()\n]{1,300}\)){1,500})\)`,
  ].join('|'),
  'gmu',
);

/** Keeps a paragraph's `key:: value` lines, Dataview's `[key:: value]` and `(key:: value)`, and deadlines. */
export function addFields(paragraph: string, properties: Properties): void {
  addPlanning(paragraph, properties);
  if (!paragraph.includes('::')) return;
  // A value may be code. Only its colons must not pass for a field's.
  const visible = paragraph.replace(CODE_OR_COMMENT, (span, backticks?: string) =>
    backticks && !span.includes('::') ? span.slice(backticks.length, -backticks.length) : lineEndsOf(span),
  );
  for (const [, ...groups] of visible.matchAll(FIELD)) {
    const [key, value] = groups.filter((group) => group !== undefined);
    addField(key, value.trim(), properties);
  }
}
