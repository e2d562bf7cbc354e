import type { Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import markdownIt, { type StateCore, type StateInline, type Token } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { parseFragment } from 'parse5';

const TAGS = [
  ...defaultSchema.tagNames!.filter((tag) => tag !== 'source'),
  'u',
  'small',
  'figure',
  'figcaption',
];

/** GitHub's list of harmless HTML, with the attributes that the preview adds. */
const SCHEMA: Schema = {
  ...defaultSchema,
  tagNames: TAGS,
  clobber: [],
  attributes: {
    '*': ['dataLine', 'id', 'title', 'lang', 'align', 'colSpan', 'rowSpan', 'start', 'open'],
    a: ['href', 'dataWikilink'],
    img: ['src', 'alt', 'width'],
    code: [['className', /^language-/]],
    input: ['checked'],
  },
  // Neither becomes an address in the page: the components for links and images decide what each may do.
  protocols: {},
};

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*[^\n:=]+[:=]|\1)(?:.*\n)*?(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
const WIKILINK = /(!?)\[\[([^[\]|\n]+?)(?:\\?\|([^[\]\n]*))?\]\]/y;

function wikilink(state: StateInline, silent: boolean): boolean {
  WIKILINK.lastIndex = state.pos;
  const found = WIKILINK.exec(state.src);
  if (!found || WIKILINK.lastIndex > state.posMax) return false;
  const [whole, embed, target, alias] = found;
  state.pos += whole.length;
  if (silent) return true;
  if (embed && IMAGE.test(target)) {
    const width = /^\d+/.exec(alias ?? '')?.[0];
    const image = state.push('wikilink_image', 'img', 0);
    image.attrSet('src', encodeURI(target.toWellFormed()));
    image.attrSet('alt', width || !alias ? target : alias);
    if (width) image.attrSet('width', width);
    return true;
  }
  const link = state.push('link_open', 'a', 1);
  link.attrSet('data-wikilink', target);
  // Obsidian and Foam put the note first; Dendron puts it last.
  if (alias) link.attrSet('href', encodeURI(alias.toWellFormed()));
  state.push('text', '', 0).content = alias || target.replace(/^#/, '');
  state.push('link_close', 'a', -1);
  return true;
}

/** Turns `[x]` at the start of a list item into a box, and `[!note]` at the start of a quote into a label. */
function markLead(state: StateCore, inline: Token, container: Token | undefined): void {
  const first = inline.children?.[0];
  if (first?.type !== 'text') return;
  const task = container?.type === 'list_item_open' && /^\[([ xX])\]\s/.exec(first.content);
  const callout = container?.type === 'blockquote_open' && /^\[!(\w+)\][+-]?\s*(.*)/.exec(first.content);
  if (!task && !callout) return;
  const lead = new state.Token('html_inline', '', 0);
  if (task) lead.content = `<input type="checkbox"${task[1] === ' ' ? '' : ' checked'}>`;
  if (callout) {
    const label = callout[2] || callout[1].toLowerCase().replace(/^./, (letter) => letter.toUpperCase());
    lead.content = `<strong>${state.md.utils.escapeHtml(label)}</strong>${inline.children!.length > 1 ? '<br>' : ''}`;
  }
  first.content = task ? first.content.slice(4) : '';
  inline.children!.unshift(lead);
}

/** Logseq's `key:: value` lines each keep a line of their own, and its bookkeeping ones are left out. */
function tidyProperties({ children }: Token): void {
  children?.forEach((child, at) => {
    const before = children[at - 1];
    if (child.type !== 'text' || (before && before.type !== 'softbreak')) return;
    if (/^(id|collapsed):: /.test(child.content)) child.content = '';
    else if (before && /^[\w.-]+::(\s|$)/.test(child.content)) before.type = 'hardbreak';
  });
}

/** `==text==` is underlined, since a highlight would look like a match. */
function emphasis(state: StateInline, silent: boolean): boolean {
  const found =
    state.src.startsWith('==', state.pos) &&
    /^==(?![\s=])([^=\n]+)(?<!\s)==/.exec(state.src.slice(state.pos, state.posMax));
  if (!found) return false;
  state.pos += found[0].length;
  if (!silent) state.push('html_inline', '', 0).content = `<u>${state.md.renderInline(found[1])}</u>`;
  return true;
}

function annotate(state: StateCore): void {
  state.tokens.forEach((token, at) => {
    tidyProperties(token);
    if (token.type === 'inline') return markLead(state, token, state.tokens[at - 2]);
    if (token.map) token.attrSet('data-line', String(token.map[0] + (token.type === 'fence' ? 2 : 1)));
    const align = /text-align:(\w+)/.exec(String(token.attrGet('style')))?.[1];
    if (align) token.attrSet('align', align);
  });
}

/** A tag that is not allowed is shown as the text that it is, so `Vec<T>` or `<script>` hides nothing. */
function showUnknownTags(tokens: Token[], at: number): string {
  return tokens[at].content.replace(/<(\/?)([a-z][^\s/>]*)/gi, (tag, slash: string, name: string) =>
    [...TAGS, 'source'].includes(name.toLowerCase()) ? tag : `&lt;${slash}${name}`,
  );
}

const parser = markdownIt({ html: true, linkify: true }).use(footnotes);
parser.linkify.set({ fuzzyLink: false });
parser.validateLink = () => true;
parser.inline.ruler.before('link', 'wikilink', wikilink);
parser.inline.ruler.before('link', 'double_equals', emphasis);
parser.core.ruler.push('annotate', annotate);
parser.renderer.rules.html_inline = showUnknownTags;
parser.renderer.rules.html_block = showUnknownTags;

/** A tree of harmless elements, whose blocks know the source line on which they start. */
export function markdownTree(source: string): Root {
  const body = source.replace(FRONT_MATTER, (block) => block.replace(/.+/g, ''));
  return sanitize(fromParse5(parseFragment(parser.render(body))), SCHEMA) as Root;
}
