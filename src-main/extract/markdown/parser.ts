import MarkdownIt, { type StateBlock, type StateInline, type Token } from 'markdown-it';
import { LONGEST_INLINE_COMMENT } from './comments.ts';

/** A list in a list is two levels. */
const DEEPEST = 200;

/** CommonMark, plus what note-taking apps add. Each addition is a token that the text writer interprets. */
export const parser = new MarkdownIt({ html: true, maxNesting: DEEPEST + 10 });

// The table rule drops cells beyond the header's count. Rows are read as lines of a paragraph instead.
parser.disable(['table', 'linkify', 'newline']);
// Targets are never shown, so they need no encoding, and none may be left in the text as unsafe.
parser.normalizeLink = parser.normalizeLinkText = (url) => url;
parser.validateLink = () => true;

/** By the code of the character that each starts with. */
const inlineRules: { type: string; pattern: RegExp }[][] = [];

/** Adds a rule that turns a match of a sticky pattern into a token. The first group is its content, the second its `info`. */
function addInlineRule(type: string, firstCharacter: string, pattern: RegExp): void {
  const rules = (inlineRules[firstCharacter.charCodeAt(0)] ??= []);
  rules.push({ type, pattern });
}

addInlineRule('position', '\n', /\n([ \t]*)/y);
addInlineRule('position', '\\', /\\\n[ \t]*/y);
addInlineRule('wikilink', '[', /\[\[([^[\]\n]{1,300})\]\](?!\()/y);
// Logseq's [label]([[page]]) and [label](((block))), and targets with bare spaces, which CommonMark refuses.
addInlineRule(
  'loose_link',
  '[',
  /\[([^[\]\n*`]{1,300})\]\((\[\[[^[\]\n]{1,300}\]\]|[^()\n"<]{1,300}\.\w{2,4})\)/y,
);
addInlineRule('omitted', '[', /\[\^[^[\]\s]{1,100}\](?:: ?)?/y);
addInlineRule('embed', '!', /!\[\[([^[\]\n]{1,300})\]\]/y);
addInlineRule('embed', '{', /\{\{embed \[\[([^[\]\n]{1,300})\]\] ?\}\}/y);
addInlineRule(
  'tag',
  '#',
  /(?<![^\s*,，、。])#(\[\[[^[\]\n]{1,100}\]\]|[\p{L}\p{N}_][\p{L}\p{M}\p{N}_/-]*)/uy,
);
addInlineRule('highlight', '=', /(?<![\w=])==(?![\s=])([^=\n]{1,1000})(?<!\s)==(?![\w=])/y);
addInlineRule('highlight', '^', /\^\^(?![\s^])([^^\n]{1,1000})\^\^/y);
addInlineRule('omitted', '^', /(?<=^|\s)\^[a-z\d][a-z\d-]{3,40}(?=\n|$)/iy);
addInlineRule('position', '%', new RegExp(`%%(?:[^%]|%(?!%)){1,${LONGEST_INLINE_COMMENT}}%%`, 'y'));
addInlineRule('omitted', '{', /\{\{(?:embed|video|youtube|vimeo|tweet|renderer|query) [^{}\n]{0,500}\}\}/y);
addInlineRule('omitted', '{', /\{\{ ?fm\.[\w.]{1,100} ?\}\}/y);
addInlineRule('highlight', '{', /\{\{cloze ([^{}\n]{1,500})\}\}/y);
addInlineRule('omitted', '{', /(?<=\))\{:[^{}\n]{1,100}\}|\{#[\w-]{1,100}\}$/y);
// The rest of a bare URL, whose underscores and asterisks are no emphasis.
addInlineRule('text', ':', /(?<=[a-z])(:\/\/[^\s<>[\]`|]{0,2000}[\w/=](?<!_))/y);

/** All but what may start markup. The parser's own rule stops far more often, to try every other. */
const PLAIN_TEXT = /(?:[^\n!#%&*:<=[\\\]^_`{~]|:(?!\/)|=(?!=)|%(?!%)){1,2000}/y;

parser.inline.ruler.at('text', (state: StateInline, silent: boolean) => {
  PLAIN_TEXT.lastIndex = state.pos;
  if (!PLAIN_TEXT.test(state.src)) return false;
  const end = Math.min(PLAIN_TEXT.lastIndex, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
});

parser.inline.ruler.after('text', 'note_syntax', (state: StateInline, silent: boolean) => {
  const rules = inlineRules[state.src.charCodeAt(state.pos)];
  if (!rules) return false;
  for (const { type, pattern } of rules) {
    // The link rule takes a bracket that another rule consumed for a nested link, and gives up.
    if (silent && state.src[state.pos] === '[') return false;
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) continue;
    state.pos = pattern.lastIndex;
    if (silent) return true;
    const token = state.push(type, '', 0);
    token.content = match[1] ?? '';
    token.info = match[2] ?? '';
    if (type === 'position') token.meta = { end: state.pos };
    return true;
  }
  return false;
});

/** A link's target may hold a line break, so the writer is told where the link ended. */
parser.inline.ruler.before('text', 'after_link', (state: StateInline, silent: boolean) => {
  if (silent || state.pending !== '') return false;
  const previous = state.tokens.at(-1)?.type;
  if (previous === 'link_close' || previous === 'image')
    state.push('position', '', 0).meta = { end: state.pos };
  return false;
});

function lineText(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
}

/** Takes one line as a paragraph of its own. */
function pushLine(state: StateBlock, line: number, text: string): Token {
  const token = state.push('inline', '', 0);
  token.content = text;
  token.map = [line, line + 1];
  state.line = line + 1;
  return token;
}

/** Outliners indent bullets under a heading. CommonMark would take them, and all they hold, for code. */
parser.block.ruler.before('code', 'indented_list', (state: StateBlock, line: number, endLine: number) => {
  const { blkIndent, listIndent } = state;
  if (state.sCount[line] - blkIndent < 4 || !/^[-*+](?: |$)/.test(lineText(state, line))) return false;
  const isSetApartBySpaces = line > 0 && state.isEmpty(line - 1) && state.src[state.bMarks[line]] !== '\t';
  if (isSetApartBySpaces) return false;
  state.blkIndent = state.sCount[line];
  state.listIndent = -1;
  state.level++;
  parser.block.tokenize(state, line, endLine);
  state.level--;
  state.blkIndent = blkIndent;
  state.listIndent = listIndent;
  return true;
});

/** `[^1]: Ibid.` is a footnote, which CommonMark would swallow as a link definition. */
parser.block.ruler.before('reference', 'footnote', (state: StateBlock, line: number) => {
  if (!state.src.startsWith('[^', state.bMarks[line] + state.tShift[line])) return false;
  pushLine(state, line, lineText(state, line));
  return true;
});

const CONTAINER_MARKS = /^(?:(?:[-*+]|\d{1,9}[.)])[ \t]+|>[ \t]*)+/;

/** The parser would drop all that follows a block nested deeper than its limit. Such a line is plain prose. */
parser.block.ruler.before('indented_list', 'too_deep', (state: StateBlock, line: number) => {
  if (state.level < DEEPEST) return false;
  const text = lineText(state, line);
  const marks = CONTAINER_MARKS.exec(text.slice(0, 1000))?.[0] ?? '';
  pushLine(state, line, text.slice(marks.length)).markup = marks;
  return true;
});
