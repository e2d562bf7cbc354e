import { lineEndsOf } from '../decode.ts';
import type { LinkList, LinkSink } from '../links.ts';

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

/** `label <target>`_ and :doc:`target` lead to a page on the web or to another file. */
function addLink(
  markup: string,
  role: string | undefined,
  content: string,
  line: number,
  links: LinkList,
): void {
  const [, label, inBrackets] = /^([^<]*)<([^<>]+)>$/.exec(content) ?? [];
  const target = inBrackets?.replace(/\s+/g, '');
  if (role === 'doc' || role === 'download') links.addName(target ?? content, line);
  else if (label && markup.endsWith('_') && !target.endsWith('_')) links.addUrl(target, line);
}

type Group = string | undefined;

/** The words of a reStructuredText paragraph, line for line. */
export function rstInline(paragraph: string, sink?: LinkSink): string {
  if (!/[`*_\\]/.test(paragraph)) return paragraph;
  return paragraph.replace(
    MARKUP,
    (
      markup,
      literal: Group,
      role: Group,
      interpreted: Group,
      _stars,
      emphasised: Group,
      escaped: Group,
      at: number,
    ) => {
      if (interpreted === undefined) return literal ?? (emphasised && rstInline(emphasised)) ?? escaped ?? '';
      if (sink) addLink(markup, role, interpreted, sink.lineAt(at), sink.links);
      return interpretedText(role, interpreted);
    },
  );
}
