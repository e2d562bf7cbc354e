import type { Env, Token } from 'markdown-it';
import { countLineEnds } from '../../text/lines.ts';
import { lineEndsOf } from '../decode.ts';
import { type LinkList, splitWikilink } from '../links.ts';
import type { Properties } from '../properties.ts';
import { parser } from './parser.ts';

export interface InlineContext {
  /** Holds the link definitions that the block pass found. */
  env: Env;
  properties: Properties;
  links: LinkList;
  labelFirst: boolean;
}

const MARKUP = /[*[`<\\#{^]|(?<![A-Za-z\d])_|&#?\w+;|~~|==|%%/;
/**
 * A paragraph with no more markup than this keeps the indents of its lines, like one with none. Vectors are
 * found by their text, so a change here has stored passages embedded again.
 */
const LIGHT_MARKUP =
  /`[^`\s][^`\n]*`(?!`)|(?<!!)\[[A-Za-z\d][A-Za-z\d .,'/-]*\]\([\w#%&+./:=?@~-]+\)|(?<=^| )\*\*[A-Za-z\d][A-Za-z\d .,:?'/-]*(?<! )\*\*(?= |$)|<https?:\/\/[\w#%&+./:=?@~-]+>/g;
const TABLE_RULE = /^(?=[^\n]*\|)[ \t|:]*-[ \t|:-]*$/m;
const HTML_LINK =
  /^<(?:a|(img|audio|video|source|embed))\s(?:[^>]{0,1000}?\s)?(?:href|src)=(?:"([^"]*)|'([^']*))/i;
const NUMBER_OR_COLOUR = /^(?:[\d/_-]+|(?=[a-f]*\d)(?:[a-f\d]{3}|[a-f\d]{6}|[a-f\d]{8}))$/i;

/** Any other name in angle brackets, such as Vec<String> or <your-token>, is something the author wrote. */
const WORD_BREAKING_ELEMENTS =
  'article aside audio blockquote br caption center col colgroup dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr iframe img input li nav ol p picture pre section source summary table tbody td tfoot th thead tr ul video';
const INLINE_ELEMENTS =
  'a abbr b big cite code del em font i ins kbd mark q s samp small span strike strong sub sup tt u var wbr';
const ELEMENT_TEXT = new Map([
  ...WORD_BREAKING_ELEMENTS.split(' ').map((name) => [name, ' '] as const),
  ...INLINE_ELEMENTS.split(' ').map((name) => [name, ''] as const),
]);

function htmlTagText(tag: string): string {
  const name = /^<\/?([\w-]+)/.exec(tag)?.[1];
  if (name === undefined || /="|='/.test(tag)) return ELEMENT_TEXT.get(name ?? '') ?? '';
  // One capital letter is a type parameter, as in Map<A>.
  return ELEMENT_TEXT.get(name.length > 1 ? name.toLowerCase() : name) ?? tag;
}

function pageText(target: string): string {
  return target
    .replace(/#?\^[\w-]+$/, '')
    .replace(/#(?=\S)/g, ' ')
    .trim();
}

/** Turns the inline tokens of one paragraph into text with the same line breaks. */
class InlineWriter {
  text = '';
  #linesWritten = 0;
  #linesRead = 0;
  #readTo = 0;
  #unwrapped: string | undefined;
  #keepsIndents: boolean | undefined;
  readonly #keptMarkers: boolean[] = [];
  readonly #source: string;
  readonly #firstLine: number;
  readonly #context: InlineContext;
  readonly #isTable: boolean;

  constructor(source: string, firstLine: number, context: InlineContext, isTable: boolean) {
    this.#source = source;
    this.#firstLine = firstLine;
    this.#context = context;
    this.#isTable = isTable;
  }

  writeMarkdown(markdown: string): void {
    const tokens: Token[] = [];
    parser.inline.parse(markdown, parser, this.#context.env, tokens);
    this.#writeTokens(tokens);
  }

  get #line(): number {
    return this.#firstLine + this.#linesWritten;
  }

  #writeTokens(tokens: Token[]): void {
    const { links, labelFirst } = this.#context;
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      switch (token.type) {
        case 'text':
          this.#writeWords(token.content);
          break;
        case 'text_special':
          this.text += token.content === '\n' || token.content === '\r' ? ' ' : token.content;
          break;
        case 'position':
          this.#catchUp((token.meta as { end: number }).end);
          if (token.content) this.#writeIndent(token.content);
          break;
        case 'code_inline':
          this.#writeLines(this.#codeAsWritten(token.content));
          break;
        case 'html_inline':
          this.#writeHtmlTag(token.content);
          break;
        case 'link_open':
          // An autolink's address is its text.
          if (token.markup !== 'autolink') links.addUrl(String(token.attrGet('href')), this.#line);
          break;
        case 'loose_link':
          if (token.info.startsWith('[[')) links.addPage(token.info.slice(2, -2), this.#line);
          else links.addUrl(token.info, this.#line);
          this.#writeWords(token.content);
          break;
        case 'image':
          links.addUrl(String(token.attrGet('src')), this.#line, true);
          this.#writeTokens(token.children ?? []);
          break;
        case 'embed':
          links.addPage(splitWikilink(token.content).target, this.#line, true);
          break;
        case 'wikilink': {
          const { target, label } = splitWikilink(token.content, labelFirst);
          links.addPage(target, this.#line);
          this.text += label ?? pageText(target);
          break;
        }
        case 'highlight':
          this.writeMarkdown(token.content);
          break;
        case 'tag':
          this.#writeTag(token.content);
          break;
        case 'em_open':
        case 'strong_open':
          this.#keptMarkers.push(isLiteralMarker(tokens, index));
          if (this.#keptMarkers.at(-1)) this.text += token.markup;
          break;
        case 'em_close':
        case 'strong_close':
          if (this.#keptMarkers.pop()) this.text += token.markup;
      }
    }
  }

  #writeWords(words: string): void {
    this.text += this.#isTable ? words.replaceAll('|', '\t') : words;
  }

  #writeIndent(indent: string): void {
    this.#keepsIndents ??= !this.#isTable && !MARKUP.test(this.#source.replace(LIGHT_MARKUP, '.'));
    if (this.#keepsIndents) this.text += indent;
  }

  #writeHtmlTag(tag: string): void {
    const link = HTML_LINK.exec(tag);
    if (link)
      this.#context.links.addUrl(
        parser.utils.unescapeAll(link[2] ?? link[3]),
        this.#line,
        link[1] !== undefined,
      );
    this.#writeLines(htmlTagText(tag) || lineEndsOf(tag));
  }

  #writeTag(written: string): void {
    const name = written.startsWith('[[') ? written.slice(2, -2) : written;
    if (name !== written) this.#context.links.addName(name, this.#line);
    this.text += `#${name}`;
    if (!NUMBER_OR_COLOUR.test(name)) this.#context.properties.addTag(name.replace(/[/-]$/, ''));
  }

  #writeLines(text: string): void {
    this.text += text;
    this.#linesWritten += countLineEnds(text);
  }

  /** Also makes up for line breaks that were inside something left out, such as a link's target. */
  #catchUp(position: number): void {
    if (position <= this.#readTo) return;
    this.#linesRead += countLineEnds(this.#source, this.#readTo, position);
    this.#readTo = position;
    this.text += '\n'.repeat(Math.max(0, this.#linesRead - this.#linesWritten));
    this.#linesWritten = this.#linesRead;
  }

  /** The parser joins a code span that wraps onto one line. */
  #codeAsWritten(code: string): string {
    if (!code.includes(' ') || this.#source.length > 20_000 || this.#source.includes(code, this.#readTo)) {
      return code;
    }
    this.#unwrapped ??= this.#source.replaceAll('\n', ' ');
    const start = this.#unwrapped.indexOf(code, this.#readTo);
    return start < 0 ? code : this.#source.slice(start, start + code.length);
  }
}

/** Between two asterisks in a row of letters: a part of a word, unless the three read like factors. */
function isPartOfWord(before: string, inside: string, after: string): boolean {
  if (!/^\p{L}+$/u.test(inside) || /[\d_]/.test(before + after)) return false;
  const lengths = [before.length, inside.length, after.length];
  return lengths.filter((length) => length === 1).length < 2 && lengths.some((length) => length < 4);
}

/** CommonMark sees emphasis in __init__, 2*3*4 and width*height*depth, as it does in un*believ*able. */
function isLiteralMarker(tokens: Token[], index: number): boolean {
  const { markup } = tokens[index];
  if (markup === '__') return /^[a-z][a-z\d_]*$/.test(tokens[index + 1].content);
  const textAt = (at: number): string => (tokens[at]?.type === 'text' ? tokens[at].content : '');
  if (markup !== '*' || !/\w/.test(textAt(index - 1).slice(-1))) return false;
  if (tokens[index + 2]?.type !== 'em_close') return true;
  const before = /[\p{L}\d_]*$/u.exec(textAt(index - 1).slice(-30))?.[0] ?? '';
  const after = /^[\p{L}\d_]*/u.exec(textAt(index + 3))?.[0] ?? '';
  return !isPartOfWord(before, textAt(index + 1), after);
}

function parsedText(markdown: string, line: number, context: InlineContext, isTable: boolean): string {
  const writer = new InlineWriter(markdown, line, context, isTable);
  writer.writeMarkdown(markdown);
  return writer.text;
}

/** The words of a paragraph, line for line. Its tags and links go to the context. `line` counts from 1. */
export function inlineText(markdown: string, line: number, context: InlineContext): string {
  const isTable = markdown.includes('|') && (markdown[0] === '|' || TABLE_RULE.test(markdown));
  if (!isTable) return MARKUP.test(markdown) ? parsedText(markdown, line, context, false) : markdown;
  return parsedText(markdown.replace(TABLE_RULE, ''), line, context, true)
    .split('\n')
    .map((row) =>
      row
        .split('\t')
        .map((cell) => cell.trim())
        .join('\t')
        .trim(),
    )
    .join('\n');
}
