import { BOOKKEEPING, isBookkeeping } from '../contract/outliner.ts';
import { isKnownProperty, isTagsProperty, type Properties } from './properties.ts';

/** A reference to a Logseq block by its id. */
export const BLOCK_REFERENCE = /\(\([\da-f]{8}-[\da-f-]{27}\)\)/g;

const PAGE_OR_TAG = /#?\[\[[^[\]]{1,300}\]\]|#[^\s,#]+|"[^"]*"/g;
const PLANNING = /\b(SCHEDULED|DEADLINE|CLOSED): +[<[](\d{4}-[^<>[\]\n]{5,50})[>\]]/g;

/** Keeps a page's or a block's property. Several links, tags or quoted strings in a row are a list. */
export function addField(key: string, value: string, properties: Properties): void {
  if (isBookkeeping(key, value)) return;
  const items = /^[\s,]*$/.test(value.replace(PAGE_OR_TAG, '')) ? (value.match(PAGE_OR_TAG) ?? []) : [];
  const texts = items.map((item) => item.replace(/^#(?![\da-f]{6}$)|^"|"$/gi, ''));
  properties.add(key, texts.length > 1 ? texts : (texts[0] ?? value), { inText: true });
}

/** Keeps the dates that Org and Logseq write under a task. */
export function addPlanning(text: string, properties: Properties): void {
  if (!/(?:ED|NE): /.test(text)) return;
  for (const [, key, date] of text.matchAll(PLANNING)) properties.add(key.toLowerCase(), date);
}

/**
 * Handles one property of a page or of a block, and returns what stays in the text. Only the page's own
 * properties may set the title, aliases, date and importance; a tag anywhere is the note's.
 */
export function propertyText(key: string, value: string, ofPage: boolean, properties: Properties): string {
  if (isTagsProperty(key)) {
    // Unlike front matter, outliners part tags with commas alone.
    properties.set(key, /[,#[]/.test(value) ? value : [value]);
    return '';
  }
  if (ofPage && isKnownProperty(key)) {
    properties.set(key, value);
    properties.add(key, value);
    return '';
  }
  return BOOKKEEPING.test(key) || value === '' ? '' : `${key}: ${value}`;
}
