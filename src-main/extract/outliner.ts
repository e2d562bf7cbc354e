import { isKnownProperty, isTagsProperty, type Properties } from './properties.ts';

/** Properties that an app keeps for itself. */
const BOOKKEEPING =
  /^(?:id|custom_id|collapsed|heading|icon|public|filters|background[-_]color|(?:created|updated)[-_]at|template-including-parent|exclude-from-graph-view|(?:query|card|hl|ls|logseq)[-_.].*)$/i;

/** A reference to a Logseq block by its id. */
export const BLOCK_REFERENCE = /\(\([\da-f]{8}-[\da-f-]{27}\)\)/g;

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
    return '';
  }
  return BOOKKEEPING.test(key) || value === '' ? '' : `${key}: ${value}`;
}
