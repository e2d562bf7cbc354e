import { lineEndsOf } from '../decode.ts';
import type { LinkList, LinkSink } from '../links.ts';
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

function addLink(written: string, label: string | undefined, line: number, links: LinkList): void {
  const target = written.replace(/\s*\n\s*/g, ' ');
  const [, type, rest] = /^(?:([\w+-]+):(?! ))?(.*)/s.exec(target) ?? [];
  if (type === 'id') links.addName(`id:${rest.replace(/::.*/, '')}`, line);
  else if (type === undefined ? !/^[*#(]/.test(rest) : /^(?:file|attachment|roam|docview)\b/.test(type)) {
    const path = rest.replace(/^\/\/(?=\/)|::.*/g, '');
    links.addName(path, line, label === undefined && PICTURE.test(path));
  } else if (label !== undefined && /^(?:mailto:|doi:|\w+:\/\/)/.test(target)) links.addUrl(target, line);
}

function linkText(target: string, label: string | undefined): string {
  if (label !== undefined)
    return lineEndsOf(target) + (PICTURE.test(label) ? lineEndsOf(label) : orgInline(label));
  if (PICTURE.test(target) || target.startsWith('id:')) return lineEndsOf(target);
  return target.replace(/^(?:file:|[*#])/, '');
}

type Group = string | undefined;

/** The words of an Org paragraph, line for line. */
export function orgInline(paragraph: string, sink?: LinkSink): string {
  const text = paragraph.replace(
    MARKUP,
    (markup, target: Group, label: Group, marker: Group, marked: Group, footnote: Group, at: number) => {
      if (target !== undefined) {
        if (sink) addLink(target, label, sink.lineAt(at), sink.links);
        return linkText(target, label);
      }
      const inner = sink && { links: sink.links, lineAt: (offset: number) => sink.lineAt(at + offset) };
      if (marked === undefined) {
        return footnote === undefined
          ? lineEndsOf(markup)
          : ` (${orgInline(footnote.replace(/^ /, ''), inner)})`;
      }
      if (marker === '=' || marker === '~') return marked;
      // A path such as /usr/bin/ is not in italics.
      return marker === '/' && /^\S+\/\S+$/.test(marked) ? markup : orgInline(marked, inner);
    },
  );
  return text.includes('((') ? text.replace(BLOCK_REFERENCE, '') : text;
}
