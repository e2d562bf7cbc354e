import { lineEndsOf } from '../decode.ts';
import { BLOCK_REFERENCE } from '../outliner.ts';

const AFTER_MARKER = String.raw`(?=[\s\-.,;:!?'")}\]\\]|$)`;
/** Every part is bounded, so that a long line of unclosed markers takes linear time. */
const MARKUP = new RegExp(
  [
    String.raw`\[\[([^[\]]{1,1000})\](?:\[((?:[^\]]|\](?!\])){1,500})\])?\]`,
    String.raw`([=~*/_+])(?<![^\s\-('"{].)(?!\s|\3)([^]{1,400}?)(?<!\s)\3${AFTER_MARKER}`,
    String.raw`\[fn:[\w-]{0,50}(?::([^[\]]{1,1000}))?\]`,
    String.raw`@@\w{1,20}:[^@]{0,500}@@|\{\{\{[^{}]{1,300}\}\}\}|\{\{(?:embed|query|video|youtube) [^{}]{0,500}\}\}|<<[^<>\s][^<>\n]{0,100}>>|\\\\(?=\n|$)`,
  ].join('|'),
  'g',
);
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp)$/i;

function linkText(target: string, label: string | undefined): string {
  if (label !== undefined)
    return lineEndsOf(target) + (PICTURE.test(label) ? lineEndsOf(label) : orgInline(label));
  if (PICTURE.test(target) || target.startsWith('id:')) return lineEndsOf(target);
  return target.replace(/^(?:file:|[*#])/, '');
}

function replacement(
  markup: string,
  target?: string,
  label?: string,
  marker?: string,
  marked?: string,
  footnote?: string,
): string {
  if (target !== undefined) return linkText(target, label);
  if (marked === undefined)
    return footnote === undefined ? lineEndsOf(markup) : ` (${orgInline(footnote.replace(/^ /, ''))})`;
  if (marker === '=' || marker === '~') return marked;
  // A path such as /usr/bin/ is not in italics.
  return marker === '/' && /^\S+\/\S+$/.test(marked) ? markup : orgInline(marked);
}

/** The words of an Org paragraph, line for line. */
export function orgInline(paragraph: string): string {
  const text = paragraph.replace(MARKUP, replacement);
  return text.includes('((') ? text.replace(BLOCK_REFERENCE, '') : text;
}
