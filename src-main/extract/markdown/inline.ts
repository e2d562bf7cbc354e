import type { Env, Token } from 'markdown-it';
import { countLineEnds } from '../../text/lines.ts';
import { lineEndsOf } from '../decode.ts';
import type { Properties } from '../properties.ts';
import { parser } from './parser.ts';

export interface InlineContext {
  /** Holds the link definitions that the block pass found. */
  env: Env;
  properties: Properties;
  /** Dendron writes [[label|target]], the others [[target|label]]. */
  labelFirst: boolean;
}

const MARKUP = /[*[`<\\#{^]|(?<![A-Za-z\d])_|&#?\w+;|~~|==|%%/;
/** The plainest spellings of code, a link, bold and an autolink, or else any other markup. */
const SIMPLE_MARKUP = new RegExp(
  [
    /`([^`\s][^`\n]*)`(?!`)/,
    /(?<!!)\[([A-Za-z\d][A-Za-z\d .,'/-]*)\]\([\w#%&+./:=?@~-]+\)/,
    /(?<=^| )\*\*([A-Za-z\d][A-Za-z\d .,:?'/-]*)(?<! )\*\*(?= |$)/,
    /<(https?:\/\/[\w#%&+./:=?@~-]+)>/,
    MARKUP,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const TABLE_RULE = /^(?=[^\n]*\|)[ \t|:]*-[ \t|:-]*$/m;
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

function wikilinkText(link: string, labelFirst: boolean): string {
  const bar = link.indexOf('|');
  if (bar >= 0) return labelFirst ? link.slice(0, bar).replace(/\\$/, '') : link.slice(bar + 1);
  return link
    .replace(/^dendron:\/\/[^/]*\/|#?\^[\w-]+$/g, '')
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
  readonly #keptMarkers: boolean[] = [];
  readonly #source: string;
  readonly #context: InlineContext;
  readonly #isTable: boolean;

  constructor(source: string, context: InlineContext, isTable: boolean) {
    this.#source = source;
    this.#context = context;
    this.#isTable = isTable;
  }

  writeMarkdown(markdown: string): void {
    const tokens: Token[] = [];
    parser.inline.parse(markdown, parser, this.#context.env, tokens);
    this.#writeTokens(tokens);
  }

  #writeTokens(tokens: Token[]): void {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      switch (token.type) {
        case 'text':
          this.text += this.#isTable ? token.content.replaceAll('|', '\t') : token.content;
          break;
        case 'text_special':
          this.text += token.content === '\n' || token.content === '\r' ? ' ' : token.content;
          break;
        case 'position':
          this.#catchUp((token.meta as { end: number }).end);
          break;
        case 'code_inline':
          this.#writeLines(this.#codeAsWritten(token.content));
          break;
        case 'html_inline':
          this.#writeLines(htmlTagText(token.content) || lineEndsOf(token.content));
          break;
        case 'image':
          this.#writeTokens(token.children ?? []);
          break;
        case 'wikilink':
          this.text += wikilinkText(token.content, this.#context.labelFirst);
          break;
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

  #writeTag(written: string): void {
    const name = written.startsWith('[[') ? written.slice(2, -2) : written;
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

/** CommonMark sees emphasis in __init__ and in 2*3*4. */
function isLiteralMarker(tokens: Token[], index: number): boolean {
  const { markup } = tokens[index];
  if (markup === '__') return /^[a-z][a-z\d_]*$/.test(tokens[index + 1].content);
  return (
    markup === '*' && tokens[index - 1]?.type === 'text' && /\w/.test(tokens[index - 1].content.slice(-1))
  );
}

/** A short cut past the parser, for most paragraphs. Null when the paragraph needs the parser. */
export function simpleInlineText(markdown: string): string | null {
  let text = '';
  let position = (SIMPLE_MARKUP.lastIndex = 0);
  for (let match; (match = SIMPLE_MARKUP.exec(markdown)); position = SIMPLE_MARKUP.lastIndex) {
    const words = match[1] ?? match[2] ?? match[3] ?? match[4];
    if (words === undefined) return null;
    text += markdown.slice(position, match.index) + words;
  }
  return text + markdown.slice(position);
}

export function parsedInlineText(markdown: string, context: InlineContext, isTable = false): string {
  const writer = new InlineWriter(markdown, context, isTable);
  writer.writeMarkdown(markdown);
  return writer.text;
}

/** The words of a paragraph, line for line. Its tags go to the context's properties. */
export function inlineText(markdown: string, context: InlineContext): string {
  const isTable = markdown.includes('|') && (markdown[0] === '|' || TABLE_RULE.test(markdown));
  if (!isTable) return simpleInlineText(markdown) ?? parsedInlineText(markdown, context);
  return parsedInlineText(markdown.replace(TABLE_RULE, ''), context, true)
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
