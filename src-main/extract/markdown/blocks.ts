import type { Env, Token } from 'markdown-it';
import { lineEndsOf } from '../decode.ts';
import { type Body, LineWriter } from '../line-writer.ts';
import { BLOCK_REFERENCE, propertyText } from '../outliner.ts';
import type { Properties } from '../properties.ts';
import { boxState, keywordState } from '../tasks.ts';
import { withoutLongComments } from './comments.ts';
import { addFields } from './fields.ts';
import { type InlineContext, inlineText } from './inline.ts';
import { parser } from './parser.ts';

const APP_SYNTAX = /::|#\+|:END:|\(\(/;
const PROPERTY = /^[ \t]{0,40}([\p{L}\p{N}_][\p{L}\p{N}_.-]{0,60})::(?:[ \t](.*))?$/gmu;
const OUTLINER_LINE = /^[ \t]{0,40}(?:#\+(?:BEGIN|END)_\w+.*|:LOGBOOK:|:END:|CLOCK: \[.*)$/gim;
/** A task's box or a callout's kind. */
const LEADING_MARK = /^\[(?:[ xX/-]\][ \t]|![\w-]+\][+-]?[ \t]?)/;
const HIDDEN_HTML = /<!--[^]*?(?:-->|$)|<(script|style|svg)\b[^]*?(?:<\/\1>|$)/gi;

function withoutAppSyntax(paragraph: string, ofPage: boolean, properties: Properties): string {
  if (paragraph[0] !== '[' && !APP_SYNTAX.test(paragraph)) return paragraph;
  let text = paragraph[0] === '[' ? paragraph.replace(LEADING_MARK, '') : paragraph;
  if (text.includes('::')) {
    text = text.replace(PROPERTY, (_, key: string, value = '') =>
      propertyText(key, value.trim(), ofPage, properties),
    );
  }
  return text.replace(OUTLINER_LINE, '').replace(BLOCK_REFERENCE, '');
}

function withoutHiddenHtml(html: string): string {
  return html.replace(HIDDEN_HTML, (hidden, element?: string) =>
    // A comment that was never closed would otherwise cost the rest of the note.
    element || hidden.endsWith('-->') ? lineEndsOf(hidden) : hidden.slice(4),
  );
}

/** `env` holds the link definitions. */
function parseBlocks(source: string): { tokens: Token[]; env: Env } {
  const blocks = { tokens: [], env: {} };
  parser.block.parse(source, parser, blocks.env, blocks.tokens);
  return blocks;
}

function visibleBlocks(source: string): ReturnType<typeof parseBlocks> {
  const blocks = parseBlocks(source);
  const visible = source.includes('%%') ? withoutLongComments(source, blocks.tokens) : source;
  return visible === source ? blocks : parseBlocks(visible);
}

/** The text of a Markdown source, line for line. Tags and `key:: value` pairs go to `properties`. */
export function markdownBody(source: string, properties: Properties, { labelFirst = false } = {}): Body {
  const writer = new LineWriter();
  const { tokens, env } = visibleBlocks(source);
  const context: InlineContext = { env, properties, links: writer.links, labelFirst };

  for (let index = 0; index < tokens.length; index++) {
    const { type, map, content, level, markup } = tokens[index];
    if (!map) continue;
    if (type === 'inline') {
      const opener = tokens[index - 1];
      // Logseq puts the page's properties first; Dataview puts them in any paragraph outside a list.
      const ofPage = writer.isEmpty ? /^\S+::/.test(content) : level <= 1 && !content.includes('title::');
      const text = inlineText(withoutAppSyntax(content, ofPage, properties), map[0] + 1, context);
      addFields(content, properties);
      if ((tokens[index - 2]?.type === 'list_item_open' || markup !== '') && text.trim()) {
        writer.task(map[0], boxState(content) ?? keywordState(content));
      }
      if (opener?.type === 'heading_open') writer.heading(map[0], +opener.tag[1], text);
      else writer.write(map[0], text);
    } else if (type === 'fence') {
      writer.write(map[0] + 1, content.trimEnd());
    } else if (type === 'code_block') {
      writer.write(map[0], content.trimEnd());
    } else if (type === 'html_block') {
      const visible = withoutHiddenHtml(content).trimEnd();
      const text = inlineText(visible, map[0] + 1, context).trimEnd();
      const heading = /^\s*<h([1-6])\b[^\n]*$/i.exec(visible);
      if (heading) writer.heading(map[0], +heading[1], text.trim());
      else writer.write(map[0], text);
    }
  }
  return writer.finish();
}
