import { tex } from '@mdit/plugin-tex';
import type { Root } from 'hast';
import markdownIt, { type StateCore, type Token } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { htmlTree, TAGS } from './html.ts';
import { joined, type Line, linesOf } from './lines.ts';
import { markBlocks } from './markdown-blocks.ts';
import { dialects } from './markdown-inline.ts';
import { tidy } from './markdown-source.ts';
import { splitProperties, withProperties } from './properties.ts';

/** A long line that stops in mid-sentence was wrapped by an editor. */
const WRAPPED = /^(?!\[!).{50,130}(?<![.!?:])\n\p{Ll}/mu;

function annotate({ tokens, env }: StateCore): void {
  const { lines, isOutline } = env as { lines?: Line[]; isOutline?: boolean };
  for (const token of tokens) {
    // As in Obsidian, a line ends where its author ended it. The first line of a callout is its title.
    const breaks = token.children?.filter(({ type }) => type === 'softbreak') ?? [];
    if (!isOutline && WRAPPED.test(token.content)) breaks.length = token.content.startsWith('[!') ? 1 : 0;
    for (const lineEnd of breaks) lineEnd.type = 'hardbreak';

    const line = token.map && lines?.[token.map[0] + (token.type === 'fence' ? 1 : 0)];
    if (line) token.attrSet('data-line', String(line.number));
    const align = /text-align:(\w+)/.exec(String(token.attrGet('style')))?.[1];
    if (align) token.attrSet('align', align);
  }
}

/** A player would have to be fetched, so it becomes a link to what it plays. */
const PLAYER = /<(?:iframe|video|audio)\s(?:[^<>]*?\s)?src="([^"<>]+)"[^<>]*>|<\/(?:iframe|video|audio)>/gi;
const asLink = (_tag: string, address?: string) => (address ? `<a href="${address}">${address}</a>` : '');

/** A tag that is not allowed is shown as the text that it is, so `Vec<T>` or `<script>` hides nothing. */
function showUnknownTags(tokens: Token[], at: number): string {
  return tokens[at].content
    .replace(PLAYER, asLink)
    .replace(/<(\/?)([a-z][^\s/>]*)/gi, (tag, slash: string, name: string) =>
      [...TAGS, 'source'].includes(name.toLowerCase()) ? tag : `&lt;${slash}${name}`,
    );
}

const parser = markdownIt({ html: true, linkify: true }).use(footnotes).use(dialects);
const formula = (kind: string, source: string) =>
  `<span data-as="${kind}">${parser.utils.escapeHtml(source)}</span>`;
parser.use(tex, { render: (source: string) => formula('maths', source) });
parser.renderer.rules.math_block = (tokens, at) =>
  `<p data-line="${tokens[at].attrGet('data-line')}">${formula('display-maths', tokens[at].content)}</p>\n`;
parser.linkify.set({ fuzzyLink: false });
parser.validateLink = () => true;
parser.core.ruler.push('annotate', annotate);
parser.renderer.rules.html_inline = showUnknownTags;
parser.renderer.rules.html_block = showUnknownTags;

/** A tree of harmless elements, whose blocks know the source line on which they start. */
export function markdownTree(source: string, firstLine = 1): Root {
  const { properties, body } = firstLine === 1 ? splitProperties(source) : { properties: [], body: source };
  const { lines, pageProperties, ids, isOutline } = tidy(linesOf(body, firstLine));
  const tree = htmlTree(parser.render(joined(lines), { lines, isOutline }));
  markBlocks(tree, ids);
  return withProperties(tree, [...properties, ...pageProperties]);
}
