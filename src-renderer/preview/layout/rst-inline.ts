import { h } from 'hastscript';
import { anchorKey } from './anchors.ts';
import { type Content, inlineReader, maths, WEB_ADDRESS } from './build.ts';

const ROLE_TAGS: Record<string, string> = {
  sub: 'sub',
  sup: 'sup',
  kbd: 'kbd',
  emphasis: 'em',
  strong: 'strong',
};
const PROSE_ROLES = /(^|:)(ref|term|abbr|guilabel|menuselection|dfn|title)$/;

/** `label <target>`, or a text that is both. */
function labelled(text: string): [label: string, target: string] {
  const [, label, target] = /^([^]*?)\s*(?<!\S)<([^<>]+)>$/.exec(text) ?? [];
  return target ? [label || target, target] : [text, text];
}

function role([, name, text]: string[]): Content {
  const [label, target] = labelled(text);
  if (name === 'math') return maths(text, false);
  if (name === 'doc') return h('a', { dataWikilink: target }, label);
  if (name === 'pep' || name === 'rfc') return label === target ? `${name.toUpperCase()} ${label}` : label;
  if (PROSE_ROLES.test(name)) return label;
  return h(Object.hasOwn(ROLE_TAGS, name) ? ROLE_TAGS[name] : 'code', label.replace(/^[~!]/, ''));
}

/** Reads the markup inside paragraphs. A name may be used before it is defined, so it takes the whole source. */
export function rstInline(source: string): (text: string) => Content[] {
  const defined = (pattern: RegExp) =>
    new Map(source.matchAll(pattern).map(([, name, value]) => [anchorKey(name), value]));
  const addresses = defined(/^ *\.\. _(`[^`\n]+`|[^:\n]+):\s+(\S*[/.]\w\S*)/gm);
  const replacements = defined(/^ *\.\. \|([^|\n]+)\| replace:: +(.*)/gm);
  const anonymous = source.matchAll(/^ *(?:\.\. __:|__)\s+(\S+)/gm).map(([, address]) => address);

  function reference(text: string, isAnonymous: boolean): Content {
    const [label, target] = labelled(text);
    const isAddress = text !== target && !target.endsWith('_');
    const href = isAddress
      ? target.replace(/\s/g, '')
      : isAnonymous
        ? anonymous.next().value
        : addresses.get(anchorKey(target));
    return h('a', href ? { href } : { dataWikilink: `#${target}` }, label);
  }

  return inlineReader([
    [/\\([^])/, ([, escaped]) => escaped.trim()],
    [/``(\S[^]{0,2000}?)``(?!`)/, ([, code]) => h('code', code)],
    [/:([\w:.+-]{1,60}):`([^`]+)`/, role],
    [/`([^`]+)`(__?)/, ([, text, marks]) => reference(text, marks === '__')],
    [/`([^`]+)`/, ([, text]) => h('em', text)],
    [/(?<![\w*])\*\*(?!\s)([^*]+)(?<!\s)\*\*/, ([, text]) => h('strong', text)],
    [/(?<![\w*])\*(?!\s)([^*]+)(?<!\s)\*(?!\w)/, ([, text]) => h('em', text)],
    [
      /\[([#*]?[\w.-]*)\]_/,
      ([, name]) => h('sup', h('a', { dataWikilink: `#note ${name}` }, `[${name.replace(/^#(?=.)/, '')}]`)),
    ],
    [/\|(?!\s)([^|\n]+)\|_{0,2}/, ([text, name]) => replacements.get(anchorKey(name)) ?? text],
    WEB_ADDRESS,
    [
      /(?<![^\s(])([\p{L}\d]+(?:[.-][\p{L}\d]+)*)(__?)(?![^\s.,;:!?)])/u,
      ([, name, marks]) => reference(name, marks === '__'),
    ],
  ]);
}
