import { lineEndsOf } from '../decode.ts';

/** Every part is bounded, so that a long line of unclosed markers takes linear time. */
const MARKUP = new RegExp(
  [
    '``(?!``)([^]{1,500}?)``(?!`)',
    String.raw`(?::([\w:.+-]{1,40}):)?\x60([^\x60]{1,1000})\x60_{0,2}`,
    String.raw`(?<![\w*\\])(\*\*?)(?![\s*])([^*]{1,500})(?<!\s)\4(?![\w*])`,
    String.raw` ?\[(?:\d{1,4}|#[\w-]{0,50}|\*)\]_|\\ `,
    String.raw`\\([*\x60_|])`,
    // The underscore that makes a word or a [citation] a link. One that ends a __dunder__ stays.
    String.raw`_(?<=(?:^|[\s(])[A-Za-z\d[][A-Za-z\d.\]-]{0,60}_)_?(?=[\s.,;:!?)]|$)`,
  ].join('|'),
  'g',
);
const NUMBERED_ROLES = new Set(['pep', 'rfc']);

function interpretedText(role: string | undefined, content: string): string {
  const targetStart = content.endsWith('>') ? content.lastIndexOf('<') : -1;
  if (targetStart > 0 && /\s/.test(content[targetStart - 1])) {
    const label = content.slice(0, targetStart).trimEnd();
    return label + lineEndsOf(content.slice(label.length));
  }
  if (targetStart === 0) return content.slice(1, -1);
  if (role && NUMBERED_ROLES.has(role)) return `${role.toUpperCase()} ${content.replace(/#.*/, '')}`;
  return role ? content.replace(/^[~!]/, '') : content;
}

function replacement(
  _markup: string,
  literal?: string,
  role?: string,
  interpreted?: string,
  _stars?: string,
  emphasised?: string,
  escaped?: string,
): string {
  if (interpreted !== undefined) return interpretedText(role, interpreted);
  return literal ?? (emphasised && rstInline(emphasised)) ?? escaped ?? '';
}

/** The words of a reStructuredText paragraph, line for line. */
export function rstInline(paragraph: string): string {
  return /[`*_\\]/.test(paragraph) ? paragraph.replace(MARKUP, replacement) : paragraph;
}
